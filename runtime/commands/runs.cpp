#include "runtime/commands/runs.h"

#include <nlohmann/json.hpp>

#include "bpmn/load/limits.h"
#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"
#include "runtime/commands/definitions.h"
#include "runtime/commands/instances.h"
#include "runtime/rewind/drawn.h"
#include "runtime/runs/drawing.h"
#include "runtime/runs/setup.h"
#include "runtime/store/roots.h"
#include "runtime/store/steps.h"

namespace sluice::runtime {
namespace {

void check_run_id(const std::string& run_id) {
    if (run_id.empty() || utf16_length(run_id) > bpmn::max_name_length || printable(run_id) != run_id) {
        fail(Fault::Invalid, "Expected a runId of 1 to {} characters, found {}", bpmn::max_name_length, quote(run_id));
    }
}

[[noreturn]] void refuse_cancelled(const store::RunRow& row) {
    fail(Fault::Conflict, "The run {} was cancelled before it started", quote(row.id));
}

}  // namespace

std::string as_object(const NamedValues& values) {
    JsonWriter out;
    out.begin_object();
    for (const auto& [name, value] : values) value.write(out.key(name));
    return out.end_object().take();
}

store::Located locate(Engine& engine, const std::string& id_or_run) {
    std::optional<store::Located> located = store::locate(engine.database(), id_or_run);
    if (located && !located->instance_id.empty()) return *located;
    // An instance with no long-running steps that Flowable's API started has only the variable.
    const Id instance_id = store::instance_of_run(engine.database(), id_or_run);
    if (!instance_id.empty()) located = store::locate(engine.database(), instance_id);
    if (!located) fail(Fault::NotFound, "Could not find a process instance or run with id '{}'.", id_or_run);
    return *located;
}

Id resolve_instance(Engine& engine, const std::string& id_or_run) {
    Id id = locate(engine, id_or_run).instance_id;
    if (id.empty()) fail(Fault::NotFound, "The run '{}' has not started, so it has no process instance.", id_or_run);
    return id;
}

const Id& require_running(const store::Located& located) {
    if (located.instance_id.empty()) fail(Fault::Conflict, "The run '{}' has not started", located.run_id);
    if (!located.running) fail(Fault::Conflict, "The process instance '{}' has ended", located.instance_id);
    return located.instance_id;
}

Id resolve_running_instance(Engine& engine, const std::string& id_or_run) {
    return require_running(locate(engine, id_or_run));
}

std::string run_named(Engine& engine, const std::string& id_or_run) {
    const std::optional<store::Located> located = store::locate(engine.database(), id_or_run);
    if (located && located->run_id.empty()) {
        fail(Fault::Conflict, "The process instance '{}' is not a run, so it has no parameters", id_or_run);
    }
    return located ? located->run_id : id_or_run;
}

void open_run(Command& command, const std::string& run_id, const Id& definition_id) {
    check_run_id(run_id);
    command.also(store::open_run(run_id, definition_id, command.now()));
    if (definition_id.empty()) return;
    const ModelPtr model = command.engine().models().of(require_definition(command.catalogue(), definition_id));
    record_drawing(command, definition_id, *model);
}

void begin_run(Run& run, const Execution& instance, const NamedValues& variables, const Text& start_node_id) {
    Command& command = run.command;
    store::RunRow row{run_id_of(run.root, instance)};
    const bool named = row.id != instance.id;
    check_run_id(row.id);
    if (named) row = store::run_by_id(command.database(), row.id);
    if (row.cancelled) refuse_cancelled(row);
    if (!row.instance_id.empty() && !store::root_of_execution(command.database(), row.instance_id).empty()) {
        fail(Fault::Conflict, "The run {} is running already", quote(row.id));
    }

    Json parameters = parse_json(as_object(variables));
    const Json saved = row.instance_id.empty() ? parse_json(row.parameters) : Json::object();
    for (const auto& [name, value] : saved.items()) {
        if (parameters.emplace(name, Json(value)).second) set_variable(run, instance, name, Value::of_json(value));
    }
    row.parameters = to_text(parameters);
    row.definition_id = instance.definition_id;
    row.instance_id = instance.id;

    const bpmn::Process& model = *instance.process;
    std::vector<std::string> passed;
    if (start_node_id) passed = tasks_passed_over(model, require_node(model, *start_node_id));
    command.also(store::store_run(row, passed, command.now()));
    if (named) command.also(store::link_run(row.definition_id, row.id, instance.id, command.now()));
    record_drawing(command, row.definition_id, model);
}

std::string run_parameters(Engine& engine, const std::string& id_or_run) {
    return store::run_by_id(engine.database(), locate(engine, id_or_run).run_id).parameters;
}

void save_run_parameters(Engine& engine, const Repairer& by, const std::string& id_or_run, const Id& definition_id,
                         const NamedValues& parameters) {
    const std::string run_id = run_named(engine, id_or_run);
    check_run_id(run_id);
    engine.run(by.caller, [&](Command& command) {
        store::RunRow row = store::run_by_id(command.database(), run_id);
        if (row.cancelled) refuse_cancelled(row);
        for (const auto& [name, value] : parameters) {
            if (name == "runId" && value.to_string() != row.id) fail(Fault::Invalid, "A run's runId cannot be changed");
        }
        const std::string earlier = std::exchange(row.parameters, as_object(parameters));
        command.also(store::store_run(row, {}, command.now()));
        if (row.instance_id.empty()) return open_run(command, row.id, definition_id);

        Run run(command, command.root(row.instance_id));
        const Execution* instance = run.root.executions.find(row.instance_id);
        if (!instance) fail(Fault::Conflict, "The run {} has ended", quote(row.id));
        RepairRecord record(run, by, *instance, "");
        record.note_members("parameter", earlier, row.parameters);
        set_variables(run, *instance, parameters);
        run.drain();
        if (record.has_changes()) record.write(repairs::edit_parameters);
    });
}

void cancel_run(Engine& engine, Caller caller, const store::Located& located, const std::string& reason) {
    if (!located.instance_id.empty()) {
        return cancel_instances(engine, std::move(caller), {require_running(located)}, reason);
    }
    engine.run(std::move(caller), [&](Command& command) {
        store::RunRow row = store::run_by_id(command.database(), located.run_id);
        if (row.cancelled) refuse_cancelled(row);
        if (!row.instance_id.empty()) fail(Fault::Conflict, "The run {} has just started", quote(row.id));
        row.cancelled = true;
        command.also(store::store_run(row, {}, command.now()));
    });
}

}  // namespace sluice::runtime

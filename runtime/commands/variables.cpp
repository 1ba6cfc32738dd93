#include "runtime/commands/variables.h"

#include <nlohmann/json.hpp>

#include "runtime/interpreter/jobs.h"
#include "runtime/interpreter/packed_values.h"
#include "runtime/store/roots.h"

namespace sluice::runtime {
namespace {

/// Runs `action` on the holder that `side` means, with the reach that goes with it.
void change(Engine& engine, Caller caller, const Place& place, Side side,
            const std::function<void(Run&, Holder, Reach)>& action) {
    engine.run(std::move(caller), [&](Command& command) {
        const auto act = [&](const auto& found) {
            if (found.row.suspended)
                fail(Fault::Conflict, "Cannot change the variables of '{}': it is suspended", place.id);
            Run run(command, found);
            const Holder holder(found.row);
            const std::optional<Holder> outer = holder.outer(run.root);
            if (side == Side::Global && !outer && holder.task) {
                fail(Fault::Invalid, "Cannot set global variables on task '{}', task is not part of process.",
                     place.id);
            }
            side == Side::Local ? action(run, holder, Reach::Local)
                                : action(run, outer.value_or(holder), Reach::Nearest);
        };
        if (place.of == Place::Of::Task) return act(command.task(place.id));
        act(place.of == Place::Of::Instance ? command.instance(place.id) : command.execution(place.id));
    });
}

[[noreturn]] void lacks(const Place& place, std::string_view name) {
    fail(Fault::NotFound, "'{}' doesn't have a variable with name: '{}'.", place.id, name);
}

void defer(Run& run, const Execution& execution, const NamedValues& values, Reach reach) {
    Job job = new_job(run.command, handlers::set_variables);
    job.execution_id = execution.id;
    job.instance_id = execution.instance_id;
    job.definition_id = execution.definition_id;
    job.tenant = execution.tenant;
    job.payload = fmt::format(R"({{"local":{},"variables":{}}})", reach == Reach::Local, pack_values(values));
    add_job(run.root, std::move(job));
}

}  // namespace

VisibleVariables read_variables(Engine& engine, const Place& place) {
    store::Database& database = engine.database();
    const bool of_task = place.of == Place::Of::Task;
    const Id root_id = (of_task ? store::root_of_task : store::root_of_execution)(database, place.id);
    const std::unique_ptr<Root> root = std::move(store::load_roots(database, {root_id}).front());
    const Task* task = of_task ? root->tasks.find(place.id) : nullptr;
    const Execution* execution = of_task ? nullptr : root->executions.find(place.id);
    if (!task && (!execution || (place.of == Place::Of::Instance && !execution->is_instance()))) {
        fail(Fault::NotFound, "Could not find {} with id '{}'.", of_task ? "a task" : "an execution", place.id);
    }

    VisibleVariables visible;
    auto* side = &visible.local;
    for (std::optional at = task ? Holder(*task) : Holder(*execution); at;
         at = at->outer(*root), side = &visible.global) {
        for (const Variable* variable : root->variables.of(at->id())) side->emplace(variable->name, variable->value);
    }
    return visible;
}

void write_variables(Engine& engine, Caller caller, const Place& place, Side side, const NamedValues& values,
                     Expecting expecting, Moment moment) {
    change(engine, std::move(caller), place, side, [&](Run& run, Holder holder, Reach reach) {
        for (const auto& [name, value] : values) {
            const bool exists = get_variable(run, holder, name, reach).has_value();
            if (expecting == Expecting::Existing && !exists) lacks(place, name);
            if (expecting == Expecting::New && exists) {
                fail(Fault::Conflict, "Variable '{}' is already present on '{}'.", name, place.id);
            }
        }
        if (moment == Moment::InJob) return defer(run, *holder.execution, values, reach);
        set_variables(run, holder, values, reach);
        run.drain();
    });
}

void write_deferred_variables(Run& run, const Execution& execution, const Job& job) {
    const Json payload = parse_json(job.payload.value_or(""));
    set_variables(run, execution, unpack_values(payload.at("variables")),
                  payload.at("local") == true ? Reach::Local : Reach::Nearest);
    // An imported job can hold both kinds.
    if (payload.contains("locals")) set_variables(run, execution, unpack_values(payload["locals"]), Reach::Local);
}

void remove_variable(Engine& engine, Caller caller, const Place& place, Side side, const std::string& name) {
    change(engine, std::move(caller), place, side, [&](Run& run, Holder holder, Reach reach) {
        if (!get_variable(run, holder, name, reach)) lacks(place, name);
        remove_variable(run, holder, name, reach);
    });
}

void remove_local_variables(Engine& engine, Caller caller, const Place& place) {
    change(engine, std::move(caller), place, Side::Local, [](Run& run, Holder holder, Reach /*reach*/) {
        for (const Variable* variable : run.root.variables.of(holder.id())) run.root.variables.remove(*variable);
    });
}

}  // namespace sluice::runtime

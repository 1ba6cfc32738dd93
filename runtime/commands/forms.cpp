#include "runtime/commands/forms.h"

#include "runtime/commands/definitions.h"
#include "runtime/commands/tasks.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/notes.h"
#include "runtime/interpreter/objects.h"
#include "runtime/interpreter/tasks.h"

namespace sluice::runtime {
namespace {

using bpmn::FormProperty;
using Evaluate = std::function<Value(const bpmn::Expression&)>;

const std::vector<FormProperty>& properties_of(const Node* node) {
    static const std::vector<FormProperty> none;
    return node ? node->form : none;
}

/// Empty if the property is to leave its variable alone.
std::optional<Value> submitted_value(const FormProperty& property, const FormEntries& entries,
                                     const Evaluate& evaluate) {
    const auto entry = entries.find(property.id);
    const bool entered = entry != entries.end();
    if (entered && (!property.writable || property.variable.empty())) {
        fail(Fault::Invalid, "The form property '{}' is not writable", property.id);
    }
    const Text text = entered ? entry->second : property.show(evaluate(property.default_value));
    Value value = text ? property.parse(*text) : Value();
    if (property.required && value.is_null()) fail(Fault::Invalid, "The form property '{}' is required", property.id);
    if (property.variable.empty() || (!entered && value.is_null())) return std::nullopt;
    return value;
}

/// Calls `set` in the form's order, so that a default may use what was entered before it.
template <typename Set>
void submit(const Node* node, FormEntries entries, const Evaluate& evaluate, Set set) {
    for (const FormProperty& property : properties_of(node)) {
        if (std::optional<Value> value = submitted_value(property, entries, evaluate)) set(property.variable, *value);
        entries.erase(property.id);
    }
    for (const auto& [name, text] : entries) set(name, text_or_null(text));
}

void record_entries(Command& command, const FormEntries& entries, HistoryLevel level, Detail place) {
    if (level < HistoryLevel::Audit) return;
    for (const auto& [name, text] : entries) {
        place.name = name;
        place.value = text_or_null(text);
        record_detail(command, place);
    }
}

/// The start event of an instance that this command has started.
Detail place_of_start(Root& root, const Execution& instance) {
    const std::vector<PastVisit>& visits = root.pack_of(instance).visits;
    if (visits.empty()) return {.instance_id = instance.id, .execution_id = instance.id};
    return {.instance_id = instance.id,
            .execution_id = visits.front().execution_id,
            .activity_instance_id = entry_id(instance.id, visits.front().visit.number)};
}

/// A start form has no variables to read.
Value evaluate_at_start(const bpmn::Expression& expression) {
    return expression ? evaluate_alone(expression) : Value();
}

}  // namespace

Form start_form(Engine& engine, const Id& definition_id) {
    const Definition definition = require_definition(*engine.catalogue(), definition_id);
    const ModelPtr model = engine.models().of(definition);
    const Node* start = model->scope.start;
    const auto* event = start ? std::get_if<bpmn::Event>(&start->details) : nullptr;
    Form form{event ? event->form_key : Text(), definition.deployment_id};
    for (const FormProperty& property : properties_of(start)) {
        if (property.readable)
            form.fields.emplace_back(property, property.show(evaluate_at_start(property.default_value)));
    }
    return form;
}

Form task_form(Engine& engine, Caller caller, const Id& task_id) {
    return engine.run(std::move(caller), [&](Command& command) {
        const Found<Task> found = command.task(task_id);
        const Execution* token = found.root.executions.find(found.row.execution_id);
        if (!token) fail(Fault::NotFound, "The task '{}' belongs to no process, so it has no form data", task_id);
        Run run(command, found);
        Form form{found.row.form_key, require_definition(command.catalogue(), token->definition_id).deployment_id};
        for (const FormProperty& property : token->node->form) {
            if (!property.readable) continue;
            const std::optional<Value> value = property.expression ? evaluate(run, property.expression, *token)
                                                                   : get_variable(run, *token, property.variable);
            form.fields.emplace_back(property,
                                     property.show(value ? *value : evaluate(run, property.default_value, *token)));
        }
        return form;
    });
}

InstanceState submit_start_form(Engine& engine, Caller caller, const Id& definition_id, const Text& business_key,
                                const FormEntries& entries) {
    return engine.run(std::move(caller), [&](Command& command) {
        const Definition definition = require_definition(command.catalogue(), definition_id);
        const ModelPtr model = engine.models().of(definition);
        Start start{.business_key = business_key};
        submit(model->scope.start, entries, evaluate_at_start,
               [&](const std::string& name, const Value& value) { start.variables.emplace_back(name, value); });
        InstanceState state = start_in(command, definition, nullptr, start);
        record_entries(command, entries, state.instance.history,
                       place_of_start(command.root(state.instance.id), state.instance));
        return state;
    });
}

void enter_form(Run& run, const Task& task, const FormEntries& entries) {
    const Execution* token = run.root.executions.find(task.execution_id);
    const Holder holder = token ? Holder(*token) : Holder(task);
    record_entries(run.command, entries, task.history,
                   {.instance_id = task.instance_id,
                    .execution_id = task.execution_id,
                    .task_id = task.id,
                    .activity_instance_id = token ? activity_instance_of(*token) : Id()});
    submit(
        token ? token->node : nullptr, entries,
        [&](const bpmn::Expression& expression) { return evaluate(run, expression, holder); },
        [&](const std::string& name, const Value& value) { set_variable(run, holder, name, value); });
}

void submit_task_form(Engine& engine, Caller caller, const Id& task_id, const FormEntries& entries) {
    engine.run(std::move(caller), [&](Command& command) {
        const Found<Task> found = command.task(task_id);
        require_active(found.row, "complete");
        Run run(command, found);
        enter_form(run, found.row, entries);
        complete_with(run, found.row, {});
        run.drain();
    });
}

}  // namespace sluice::runtime

#include "runtime/interpreter/variables.h"

#include "bpmn/value/text.h"
#include "runtime/delegates/wire.h"
#include "runtime/interpreter/notes.h"
#include "runtime/interpreter/shelf.h"
#include "runtime/interpreter/tokens.h"

namespace sluice::runtime {
namespace {

constexpr std::size_t longest_name = 255;

const Variable* stored(const Root& root, Holder holder, std::string_view name) {
    return name.empty() ? nullptr : root.variables.first_of(holder.id(), name);
}

const Value* transient(const Run& run, Holder holder, std::string_view name) {
    const auto values = run.transients.find(holder.id());
    if (values == run.transients.end()) return nullptr;
    const auto found = values->second.find(name);
    return found == values->second.end() ? nullptr : &found->second;
}

/// The first holder within reach for which `has` holds, or else the last one within reach.
template <typename Has>
Holder nearest(const Root& root, Holder holder, Reach reach, Has has) {
    while (reach == Reach::Nearest && !has(holder)) {
        const std::optional<Holder> outer = holder.outer(root);
        if (!outer) break;
        holder = *outer;
    }
    return holder;
}

/// What is set within a round whose variables are aggregated stays in that round.
bool keeps_variables(const Root& root, Holder holder) {
    const Execution* round = holder.execution;
    return round && round->process->has_aggregation && is_round(root, *round) &&
           !round->node->loop->aggregations.empty();
}

void check(std::string_view name, const Value& value) {
    if (name.empty() || name.find('\0') != std::string_view::npos) fail(Fault::Invalid, "Variable name is required");
    if (name.size() > longest_name && utf16_length(name) > longest_name) {
        fail(Fault::Invalid, "The variable name '{}' is longer than {} characters", abbreviate(name, 40), longest_name);
    }
    if (value.type() == Type::Object)
        fail(Fault::Execution, "The variable '{}' cannot hold an object of the engine", name);
}

/// A method that changes JSON finds its variable by the tree that it was called on, so no two variables share one.
void unshare(Value& value) {
    if (value.type() == Type::Json)
        value = Value::of_text(Type::Json, value.text()).as_collection(value.is_collection());
}

}  // namespace

std::optional<Holder> Holder::outer(const Root& root) const {
    const Execution* next = root.executions.find(task ? task->execution_id : execution->parent_id);
    return next ? std::optional<Holder>(*next) : std::nullopt;
}

std::optional<Value> get_variable(Run& run, Holder holder, std::string_view name, Reach reach) {
    for (std::optional<Holder> at = holder; at; at = reach == Reach::Local ? std::nullopt : at->outer(run.root)) {
        if (const Value* value = transient(run, *at, name)) return *value;
        if (const Variable* variable = stored(run.root, *at, name)) return variable->value;
    }
    return std::nullopt;
}

std::map<std::string, Value> all_variables(Run& run, Holder holder, Reach reach) {
    std::map<std::string, Value> values;
    for (std::optional<Holder> at = holder; at; at = reach == Reach::Local ? std::nullopt : at->outer(run.root)) {
        if (const auto found = run.transients.find(at->id()); found != run.transients.end()) {
            values.insert(found->second.begin(), found->second.end());
        }
        for (const Variable* variable : run.root.variables.of(at->id()))
            values.emplace(variable->name, variable->value);
    }
    return values;
}

void set_variable(Run& run, Holder holder, std::string_view name, Value value, Reach reach) {
    check(name, value);
    if (const Text type = wire::lent_class(value))
        fail(Fault::Execution, "The variable '{}' cannot hold a {}, which is not serializable", name, *type);
    unshare(value);
    holder = nearest(run.root, holder, reach,
                     [&](Holder at) { return stored(run.root, at, name) || keeps_variables(run.root, at); });
    const Variable* existing = stored(run.root, holder, name);
    if (holder.execution && holder.execution->process->has_variable_listener) {
        run.changes.push_back({holder.execution->instance_id, std::string(name), !existing});
    }
    if (existing) {
        Variable& variable = run.root.variables.edit(*existing);
        variable.value = std::move(value);
        variable.update_time = run.command.now();
        return record_variable_update(run, variable);
    }
    Variable variable;
    variable.name = name;
    variable.history = holder.task ? holder.task->history : holder.execution->history;
    variable.instance_id = holder.task ? holder.task->instance_id : holder.execution->instance_id;
    variable.execution_id = holder.task ? holder.task->execution_id : holder.execution->id;
    variable.task_id = holder.task ? holder.task->id : Id();
    variable.id =
        entry_id(variable.instance_id.empty() ? variable.task_id : variable.instance_id, run.root.next_number());
    variable.value = std::move(value);
    variable.create_time = variable.update_time = run.command.now();
    record_variable_update(run, run.root.variables.insert(std::move(variable)));
}

void set_variables(Run& run, Holder holder, const NamedValues& values, Reach reach) {
    for (const auto& [name, value] : values) set_variable(run, holder, name, value, reach);
}

void set_transient(Run& run, Holder holder, std::string_view name, Value value, Reach reach) {
    check(name, value);
    unshare(value);
    holder = nearest(run.root, holder, reach, [&](Holder at) { return transient(run, at, name) != nullptr; });
    run.transients[holder.id()][std::string(name)] = std::move(value);
}

void remove_variable(Run& run, Holder holder, std::string_view name, Reach reach) {
    holder = nearest(run.root, holder, reach, [&](Holder at) { return stored(run.root, at, name) != nullptr; });
    if (const Variable* variable = stored(run.root, holder, name)) run.root.variables.remove(*variable);
}

const Variable& set_aside(Run& run, const Execution& execution, std::string name, Value value) {
    Variable variable;
    variable.id = entry_id(execution.instance_id, run.root.next_number());
    variable.name = std::move(name);
    variable.instance_id = execution.instance_id;
    variable.collector_id = shelf_of(execution);
    variable.value = std::move(value);
    variable.create_time = variable.update_time = run.command.now();
    return run.root.variables.insert(std::move(variable));
}

std::vector<const Variable*> variables_aside(const Root& root, const Execution& execution) {
    return root.variables.of(shelf_of(execution));
}

void drop_variables_aside(Run& run, const Execution& execution) {
    for (const Variable* variable : variables_aside(run.root, execution)) run.root.variables.remove(*variable);
}

void archive_variables(Run& run, Holder holder) {
    const std::vector<const Variable*> variables = run.root.variables.of(holder.id());
    if (variables.empty()) return;
    Pack& pack = holder.task ? run.root.pack_of(*holder.task) : run.root.pack_of(*holder.execution);
    for (const Variable* variable : variables) {
        if (keeps_activities(variable->history)) pack.variables.push_back(*variable);
        run.root.variables.remove(*variable);
    }
}

}  // namespace sluice::runtime

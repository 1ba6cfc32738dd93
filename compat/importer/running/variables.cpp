#include "compat/importer/running/variables.h"

#include "bpmn/error.h"
#include "bpmn/expression/coerce.h"
#include "bpmn/value/json_writer.h"
#include "compat/importer/running/executions.h"
#include "runtime/behaviours/aggregation.h"
#include "runtime/interpreter/shelf.h"

namespace sluice::importer {
namespace {

using runtime::Execution;
using runtime::Root;

Value local_value(const Root& root, const Execution& holder, std::string_view name) {
    const runtime::Variable* variable = root.variables.first_of(holder.id, name);
    return variable ? variable->value : Value();
}

/// Flowable does not store how many parallel rounds are running or done.
Value count_rounds(const Root& root, const Execution& loop_root, bool running_ones) {
    const auto running = static_cast<int>(running_rounds(root, loop_root).size());
    const auto total = static_cast<int>(bpmn::to_long(local_value(root, loop_root, "nrOfInstances")));
    return Value::integer(running_ones ? running : total - running);
}

/// What an expression can read of a round without a command: its variables, and who has a task.
class RoundNames : public bpmn::Names, private Object {
public:
    RoundNames(const Root& root, const Execution& round) : root_(root), round_(round) {}

    std::optional<Value> find(std::string_view name) override {
        for (const Execution* holder = &round_; holder; holder = root_.parent_of(*holder)) {
            if (const runtime::Variable* variable = root_.variables.first_of(holder->id, name)) return variable->value;
        }
        return std::nullopt;
    }

    Value task(std::string_view id) override {
        task_ = root_.tasks.find(id);
        return task_ ? Value::object(*this) : Value();
    }

private:
    Value property(std::string_view name) override {
        if (name != "assignee" && name != "owner") fail(Fault::Execution, "'{}' needs a command", name);
        const Text& user = name == "owner" ? task_->owner_user : task_->assignee;
        return user ? Value::string(*user) : Value();
    }
    Value call(std::string_view method, std::span<const Value> /*arguments*/) override {
        fail(Fault::Execution, "'{}' needs a command", method);
    }

    const Root& root_;
    const Execution& round_;
    const runtime::Task* task_ = nullptr;
};

/// Empty if it cannot be told here. The instance's next command then adds it.
std::optional<Value> source_value(const bpmn::Mapping& mapping, RoundNames& names) {
    try {
        return mapping.source_expression ? mapping.source_expression.evaluate(names) : names.find(mapping.source);
    } catch (const Error& error) {
        if (error.fault() == Fault::Unavailable) throw;
        return std::nullopt;
    }
}

std::string contribution_so_far(const Root& root, const bpmn::Aggregation& aggregation, const Execution& round) {
    RoundNames names(root, round);
    JsonWriter out;
    out.begin_object();
    for (const bpmn::Mapping& mapping : aggregation.variables) {
        const std::optional<Value> value = source_value(mapping, names);
        if (value && value->type() != Type::Object && mapping.target.is_literal()) {
            value->write(out.key(mapping.target.source()));
        }
    }
    return out.end_object().take();
}

/// Flowable does not store the overview of an aggregation.
Value overview(const Root& root, const Execution& loop_root, const std::string& target) {
    const bpmn::Loop& loop = *loop_root.node->loop;
    runtime::Contributions contributions = runtime::collected(root, loop_root, target);
    for (const bpmn::Aggregation& aggregation : loop.aggregations) {
        if (aggregation.target.source() != target) continue;
        for (const Execution* round : running_rounds(root, loop_root)) {
            const std::int64_t index = bpmn::to_long(local_value(root, *round, loop.index_variable));
            contributions[index] = contribution_so_far(root, aggregation, *round);
        }
    }
    return runtime::array_of(contributions);
}

}  // namespace

bool is_deferred(const SourceVariable& variable) { return variable.scope_type == "bpmnAsyncVariables"; }

void carry_variables(const SourceRoot& source, Root& root) {
    for (const SourceVariable& original : source.variables) {
        if (is_deferred(original)) continue;
        runtime::Variable variable = original;
        if (const Execution* collector = root.executions.find(original.collector_id)) {
            variable.collector_id = runtime::shelf_of(*collector);
            variable.instance_id = collector->instance_id;
        }
        root.variables.insert(std::move(variable));
    }
    for (const SourceVariable& original : source.variables) {
        const bool is_counter = original.type == "bpmnParallelMultiInstanceCompleted";
        if (!is_counter && original.type != "bpmnAggregation") continue;
        const Execution* loop_root = root.executions.find(original.text.value_or(""));
        Value& value = root.variables.edit(*root.variables.find(original.id)).value;
        if (!loop_root || !loop_root->loop_root) {
            value = Value();
        } else {
            value = is_counter ? count_rounds(root, *loop_root, original.text2 == "active")
                               : overview(root, *loop_root, original.name);
        }
    }
}

}  // namespace sluice::importer

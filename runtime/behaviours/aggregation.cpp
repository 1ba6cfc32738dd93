#include "runtime/behaviours/aggregation.h"

#include "bpmn/expression/coerce.h"
#include "bpmn/value/json_writer.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/mappings.h"
#include "runtime/interpreter/tokens.h"

namespace sluice::runtime {
namespace {

using bpmn::Aggregation;

// Flowable's layout: one variable holds a contribution, and another holds that one's id and the round's index.
constexpr std::string_view counter_prefix = "__flowableCounter__";
constexpr std::string_view counter_separator = "###";

std::int64_t index_of(Run& run, const Execution& round) {
    return bpmn::to_long(get_variable(run, round, round.node->loop->index_variable).value_or(Value()));
}

std::string target_of(Run& run, const Aggregation& aggregation, const Execution& loop_root) {
    return evaluate_text(run, aggregation.target, loop_root).value_or("");
}

/// A variable that is not there is left out.
std::string contribution(Run& run, const Aggregation& aggregation, const Execution& round) {
    JsonWriter out;
    out.begin_object();
    for (const bpmn::Mapping& mapping : aggregation.variables) {
        if (!mapping.source_expression && !get_variable(run, round, mapping.source)) continue;
        mapped_value(run, mapping, round).write(out.key(evaluate_text(run, mapping.target, round).value_or("")));
    }
    return out.end_object().take();
}

void refresh_overview(Run& run, const Aggregation& aggregation, const Execution& loop_root) {
    const std::string target = target_of(run, aggregation, loop_root);
    Contributions contributions = collected(run.root, loop_root, target);
    for (const Execution* round : run.root.executions.of(loop_root.id)) {
        if (!round->visit.open || is_boundary(run.root, *round)) continue;
        try {
            contributions[index_of(run, *round)] = contribution(run, aggregation, *round);
        } catch (const Error& error) {
            // A round that is still running may lack what an expression reads.
            if (error.fault() != Fault::Execution) throw;
        }
    }
    const Value overview = array_of(contributions);
    if (get_variable(run, loop_root, target) != overview) set_variable(run, loop_root, target, overview);
}

}  // namespace

Contributions collected(const Root& root, const Execution& loop_root, std::string_view target) {
    Contributions found;
    const std::string counter_name = fmt::format("{}{}", counter_prefix, target);
    for (const Variable* counter : variables_aside(root, loop_root)) {
        if (counter->name != counter_name) continue;
        const std::string& text = counter->value.text();
        const std::size_t separator = text.find(counter_separator);
        found[std::stoll(text.substr(separator + counter_separator.size()))] =
            root.variables.find(text.substr(0, separator))->value.text();
    }
    return found;
}

Value array_of(const Contributions& contributions) {
    JsonWriter out;
    out.begin_array();
    for (const auto& [index, object] : contributions) out.raw(object);
    return Value::of_text(Type::Json, out.end_array().take());
}

void collect_round(Run& run, const Execution& round) {
    const Execution& loop_root = *run.root.parent_of(round);
    for (const Aggregation& aggregation : round.node->loop->aggregations) {
        const std::string target = target_of(run, aggregation, loop_root);
        const Variable& kept =
            set_aside(run, loop_root, target, Value::of_text(Type::Json, contribution(run, aggregation, round)));
        set_aside(run, loop_root, fmt::format("{}{}", counter_prefix, target),
                  Value::string(fmt::format("{}{}{}", kept.id, counter_separator, index_of(run, round))));
    }
}

void publish_collected(Run& run, const Execution& loop_root) {
    for (const Aggregation& aggregation : loop_root.node->loop->aggregations) {
        const std::string target = target_of(run, aggregation, loop_root);
        if (aggregation.transient && aggregation.overview) remove_variable(run, loop_root, target);
        const auto store = aggregation.transient ? set_transient : set_variable;
        store(run, loop_root, target, array_of(collected(run.root, loop_root, target)), Reach::Nearest);
    }
}

void withdraw_overviews(Run& run, const Execution& loop_root) {
    for (const Aggregation& aggregation : loop_root.node->loop->aggregations) {
        if (aggregation.overview) remove_variable(run, loop_root, target_of(run, aggregation, loop_root));
    }
}

void refresh_overviews(Run& run) {
    if (!run.root.uses(&bpmn::Process::has_aggregation)) return;
    for (const Execution* execution : run.root.executions.all()) {
        if (!execution->loop_root) continue;
        for (const Aggregation& aggregation : execution->node->loop->aggregations) {
            if (aggregation.overview) refresh_overview(run, aggregation, *execution);
        }
    }
}

}  // namespace sluice::runtime

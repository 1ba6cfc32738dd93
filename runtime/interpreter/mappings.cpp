#include "runtime/interpreter/mappings.h"

#include "runtime/interpreter/evaluate.h"

namespace sluice::runtime {

Value mapped_value(Run& run, const bpmn::Mapping& mapping, const Execution& from) {
    return mapping.source_expression ? evaluate(run, mapping.source_expression, from)
                                     : get_variable(run, from, mapping.source).value_or(Value());
}

NamedValues mapped_values(Run& run, const std::vector<bpmn::Mapping>& mappings, const Execution& from) {
    NamedValues values;
    for (const bpmn::Mapping& mapping : mappings) {
        if (Text target = evaluate_text(run, mapping.target, from))
            values.emplace_back(std::move(*target), mapped_value(run, mapping, from));
    }
    return values;
}

void map_variables(Run& run, const std::vector<bpmn::Mapping>& mappings, const Execution& from, const Execution& to,
                   Reach reach) {
    for (const bpmn::Mapping& mapping : mappings) {
        Value value = mapped_value(run, mapping, from);
        const Text target = evaluate_text(run, mapping.target, from);
        if (target) (mapping.transient ? set_transient : set_variable)(run, to, *target, std::move(value), reach);
    }
}

void map_offered(Run& run, const std::vector<bpmn::Mapping>& mappings, const NamedValues& offered,
                 const Execution& to) {
    // A stand-in with no parent and no row, which shows the offered values and nothing else.
    Execution source = to;
    source.id += "/offered";
    source.parent_id.clear();
    run.transients[source.id] = {offered.begin(), offered.end()};
    map_variables(run, mappings, source, to);
    run.transients.erase(source.id);
}

}  // namespace sluice::runtime

#include "bpmn/load/conditions.h"
#include "bpmn/load/delegates.h"
#include "bpmn/load/nodes.h"
#include "bpmn/load/parts.h"

namespace sluice::bpmn {
namespace {

Loop read_standard_loop(const Element& element, Problems& problems) {
    Loop loop;
    loop.standard = loop.sequential = true;
    loop.test_before = element.flag("testBefore");
    loop.cardinality = expression_of(element.get("loopMaximum"));
    loop.condition = child_condition(element, "loopCondition", problems);
    if (!loop.cardinality && !loop.condition) problems.add(element, "a loop needs a loopCondition or a loopMaximum");
    return loop;
}

Aggregation read_aggregation(const Element& element, Draft& draft) {
    if (names_delegate(element)) draft.cannot_run("a variable aggregator of the application");
    Aggregation aggregation{
        .target = expression_of(element.get(element.has("targetExpression") ? "targetExpression" : "target")),
        .overview = element.flag("createOverviewVariable"),
        .transient = element.flag("storeAsTransientVariable")};
    for (const Element& variable : element.children) {
        if (variable.name != "variable") continue;
        Mapping mapping = read_mapping(variable);
        if (!mapping.target) mapping.target = expression_of(mapping.source);
        if (mapping.target) aggregation.variables.push_back(std::move(mapping));
    }
    return aggregation;
}

}  // namespace

void read_loop(const Element& activity, Draft& draft, Problems& problems) {
    if (const Element* standard = activity.child("standardLoopCharacteristics")) {
        draft.node.loop = read_standard_loop(*standard, problems);
        return;
    }
    const Element* element = activity.child("multiInstanceLoopCharacteristics");
    if (!element) return;

    Loop loop;
    loop.sequential = element->flag("isSequential");
    loop.cardinality = expression_of(element->child_text("loopCardinality"));
    loop.completion_condition = child_condition(*element, "completionCondition", problems);
    loop.async_end =
        element->flag("noWaitStatesAsyncLeave") && draft.node.async && !loop.sequential && !loop.completion_condition;
    const std::string input = element->child_text("loopDataInputRef");
    loop.collection = expression_of(input.empty() ? element->get("collection") : input);
    const Element* item = element->child("inputDataItem");
    loop.element_variable = item && item->has("name") ? item->get("name") : element->get("elementVariable");
    if (element->has("elementIndexVariable")) loop.index_variable = element->get("elementIndexVariable");
    for (const Element* each : element->extensions("variableAggregation"))
        loop.aggregations.push_back(read_aggregation(*each, draft));

    bool sized = loop.cardinality || loop.collection;
    if (const Element* collection = element->extension("collection")) {
        const std::string parser = names_delegate(*collection) ? "a collection handler of the application" : "";
        const std::string expression = collection->child_text("expression", Space::Vendor);
        const bool has_string = !collection->child_text("string", Space::Vendor).empty();
        if (!expression.empty()) loop.collection = Expression(expression);
        sized = sized || has_string || loop.collection;
        if (has_string && parser.empty() && is_top_level(activity)) {
            problems.add(*collection, "a collection string needs a class or delegateExpression that parses it");
        }
        if (has_string || !parser.empty()) draft.cannot_run("a collection that Java code parses");
    }
    if (!sized) {
        if (is_top_level(activity)) problems.add(*element, "multi-instance needs a loopCardinality or a collection");
        draft.cannot_run("multi-instance with neither loopCardinality nor collection");
    }
    draft.node.loop = std::move(loop);
}

}  // namespace sluice::bpmn

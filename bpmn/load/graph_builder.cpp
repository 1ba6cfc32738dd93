#include "bpmn/load/graph_builder.h"

#include "bpmn/load/limits.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {

Node& GraphBuilder::add(Node node, const Node* parent, const Element& origin) {
    node.index = process_.nodes.size();
    node.parent = parent;
    node.line = origin.line;
    Node& added = process_.nodes.emplace_back(std::move(node));
    process_.by_id.emplace(added.id, &added);
    scope_in(parent).nodes.push_back(&added);
    origins_.push_back(&origin);
    return added;
}

const SequenceFlow& GraphBuilder::connect(const Node& source, const Node& target, SequenceFlow flow) {
    if (flow.id.empty()) flow.id = abbreviate("_flow_" + source.id + "__" + target.id, max_name_length);
    if (flow.line == 0) flow.line = source.line;
    flow.source = &source;
    flow.target = &target;
    const SequenceFlow& added = process_.flows.emplace_back(std::move(flow));
    edit(source).outgoing.push_back(&added);
    edit(target).incoming.push_back(&added);
    return added;
}

}  // namespace sluice::bpmn

#pragma once

#include <string>
#include <vector>

#include "bpmn/load/xml.h"
#include "bpmn/model/process.h"

namespace sluice::bpmn {

/// Adds nodes and flows to a process, and remembers the element that each node came from.
class GraphBuilder {
public:
    explicit GraphBuilder(Process& process) : process_(process) {}

    /// Places a node in the scope of `parent`, which is null for the top level.
    Node& add(Node node, const Node* parent, const Element& origin);
    /// Names a flow that has no id as Flowable's history does.
    const SequenceFlow& connect(const Node& source, const Node& target, SequenceFlow flow = {});

    [[nodiscard]] Process& process() const { return process_; }
    /// The model hands out only constant nodes.
    [[nodiscard]] Node& edit(const Node& node) const { return process_.nodes[node.index]; }
    [[nodiscard]] Scope& scope_in(const Node* parent) const { return parent ? edit(*parent).scope : process_.scope; }
    [[nodiscard]] const Element& origin(const Node& node) const { return *origins_[node.index]; }

private:
    Process& process_;
    std::vector<const Element*> origins_;
};

}  // namespace sluice::bpmn

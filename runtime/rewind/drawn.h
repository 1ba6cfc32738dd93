#pragma once

#include "bpmn/error.h"
#include "bpmn/model/built_in.h"
#include "bpmn/model/process.h"

/// Nodes as their author drew them, before long-running steps were expanded.
namespace sluice::runtime {

inline const std::string& drawn_id(const bpmn::Node& node) { return node.chain ? node.chain->id : node.id; }

inline const std::optional<std::string>& drawn_name(const bpmn::Node& node) {
    return node.chain ? node.chain->name : node.name;
}

/// Where a token enters the drawn node.
inline const bpmn::Node& entry_of(const bpmn::Node& node) {
    if (!node.chain) return node;
    return node.chain->wrapper ? *node.chain->wrapper : *node.chain->first;
}

/// Holds for exactly one node of each drawn task or call activity.
inline bool is_drawn_task(const bpmn::Node& node) {
    if (node.chain) return node.id == node.chain->id;
    if (bpmn::beans::is_retry_task(node)) return false;
    return node.kind == bpmn::Kind::CallActivity || node.type == "task" || node.type.ends_with("Task");
}

/// Throws Fault::Invalid.
inline const bpmn::Node& require_node(const bpmn::Process& process, std::string_view id) {
    const bpmn::Node* node = process.find(id);
    if (!node) fail(Fault::Invalid, "The process '{}' has no node '{}'", process.key, id);
    return *node;
}

}  // namespace sluice::runtime

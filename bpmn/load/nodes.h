#pragma once

#include <optional>
#include <string>

#include "bpmn/load/definitions.h"
#include "bpmn/load/problems.h"
#include "bpmn/load/xml.h"
#include "bpmn/model/process.h"

/// Readers for one node at a time.
namespace sluice::bpmn {

/// A node as its element describes it, before it has a place in a process.
struct Draft {
    Node node;
    /// The first thing about it that Sluice cannot run; empty if there is none.
    std::string unsupported;

    void cannot_run(std::string what) {
        if (unsupported.empty()) unsupported = std::move(what);
    }
};

/// Empty if the element is no flow node. Leaves out the contents of a sub-process, and all links to other nodes.
[[nodiscard]] std::optional<Draft> read_node(const Element& element, const Definitions& file, Problems& problems);

/// Each of these completes a draft whose kind and type `read_node` has set from the tag.
void read_event(const Element& element, const Definitions& file, Draft& draft, Problems& problems);
/// Multi-instance and standard loop characteristics.
void read_loop(const Element& activity, Draft& draft, Problems& problems);
/// Also for a send task.
void read_service_task(const Element& element, const Definitions& file, Draft& draft, Problems& problems);

/// Whether the node is a task, a call activity or a sub-process.
[[nodiscard]] bool is_activity(const Node& node);

}  // namespace sluice::bpmn

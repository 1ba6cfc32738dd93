#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bpmn/load/loader.h"
#include "bpmn/templates/topology.h"

/// Templates: simulation flows in JSON, which compile to BPMN.
namespace sluice::bpmn::templates {

/// What runs the tasks with some `executeType`.
struct Handler {
    std::string executor;
    /// A JSON object, which overrides the task's own settings.
    std::string config = "{}";
};
/// The operator's mapping from an `executeType`.
using Handlers = std::function<std::optional<Handler>(const std::string& execute_type)>;

struct Document {
    std::optional<std::string> name;
    /// Set, but empty, if the document says that it needs no approval.
    std::optional<std::string> approve_flow_id;
    Topology topology;
    /// Compact JSON with the order and the numbers that were sent: the whole object, and its topology alone.
    std::string text, content;
};

/// Reads an object with `viewContent` or `flowElements`, or a bare list of flow elements, in UTF-8 or with a byte
/// order mark. Throws Fault::Invalid.
[[nodiscard]] Document read_document(std::string_view bytes, const Handlers& handlers);

struct Compiled {
    /// A BPMN file with a diagram.
    Resource file;
    std::vector<LoadedProcess> processes;
};

/// The process with this key. Throws Fault::Invalid, naming nodes as they were drawn, and Fault::TooLarge.
[[nodiscard]] Compiled compile(const Document& document, const std::string& key);

}  // namespace sluice::bpmn::templates

#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>

#include "bpmn/load/problems.h"
#include "bpmn/load/xml.h"

namespace sluice::bpmn {

/// What a file declares for all of its processes.
struct Definitions {
    struct Named {
        std::string name;
        bool instance_scoped = false;
    };
    /// Both by id.
    std::unordered_map<std::string, Named> messages, signals;
    /// The codes of errors and escalations, by id.
    std::unordered_map<std::string, std::string> codes;
    /// Of every BPMN element, at any depth.
    std::unordered_set<std::string> ids;
    std::optional<std::string> target_namespace;
    bool has_diagram = false;
};

[[nodiscard]] Definitions read_definitions(const Element& root, Problems& problems);

}  // namespace sluice::bpmn

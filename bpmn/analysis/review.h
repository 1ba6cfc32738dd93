#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bpmn/load/finding.h"
#include "bpmn/load/xml.h"
#include "bpmn/model/process.h"

/// What an author should know about a process before running it. Findings have no file set.
namespace sluice::bpmn {

/// Something outside the model that a step relies on.
struct Need {
    /// `java-class`, `bean`, `script`, `dmn`, `cmmn`, `event-registry`, `camel`, `web-service`, `host`, `command`,
    /// `mail`, `worker` or `process`; or `handler`, which depends on settings.
    std::string_view kind;
    /// Its message is the name of what is needed.
    Finding place;
};

/// These two read the process as written, so they also serve a file that does not load.
[[nodiscard]] std::vector<Need> find_needs(const Element& process);
/// Expressions that cannot be parsed, and notation that does less than it seems to.
[[nodiscard]] std::vector<Finding> review_text(const Element& process);

/// What Sluice cannot run, nodes that no token reaches, and joins that can never fire.
[[nodiscard]] std::vector<Finding> review_graph(const Process& process);

/// The texts with `${...}` in this element's own attributes and content that the engine evaluates.
[[nodiscard]] std::vector<std::string_view> expressions_in(const Element& element);

}  // namespace sluice::bpmn

#pragma once

#include <map>
#include <string>
#include <vector>

#include "bpmn/value/value.h"

namespace sluice::bpmn {
struct Chain;
}

/// Which executor does the work of a task that an application has expanded.
namespace sluice::runtime {

struct HandlerSettings {
    /// Where `BaseExecuteConfig` is: `extension:NAME`, `field:NAME` or `documentation`. Empty for any of them.
    std::vector<std::string> places;
    /// Its fields that may name the handler. Empty for the usual ones.
    std::vector<std::string> handler_fields;
    /// For a setting of a step, such as `inputPattern`, the field of `BaseExecuteConfig` that holds it.
    std::map<std::string, std::string> setting_fields;
    /// By the handler's name: a JSON object with `executor`, and that executor's config.
    std::map<std::string, std::string> mapped;
    /// The variable that tells the shared retry task where to go.
    std::string retry_variable = "targetNodeId";
};

struct Handling {
    /// Empty if there is a problem.
    std::string executor;
    /// A JSON object, like `sluice:config`.
    Value config;
    /// As `BaseExecuteConfig` names it; empty if it names none.
    std::string handler;
    /// Why the step cannot run, and what the operator can do about it.
    std::string problem;
};

/// One of `mapped`, or a built-in mapping; null if the handler has neither.
[[nodiscard]] Value mapping_for(const std::string& handler, const HandlerSettings& settings);

/// For a task drawn with `sluice:executor`, that executor and its config. `settings` may be null.
[[nodiscard]] Handling handling_of(const bpmn::Chain& chain, const HandlerSettings* settings);

}  // namespace sluice::runtime

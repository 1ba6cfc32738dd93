#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bpmn/value/json.h"
#include "bpmn/value/time.h"

namespace sluice::bpmn {

/// When an attempt of a long-running step is given up, and when a failed one is followed by another.
struct StepPolicy {
    /// `deadlineSeconds` and `silenceSeconds`. Zero for no limit.
    Duration deadline{}, silence{};
    /// `retryOn`, `retryCount` and `retryPauseSeconds`.
    std::vector<std::string> retry_on;
    int retry_count = 1;
    Duration retry_pause{};

    /// Takes over the settings that the JSON object has. Throws Fault::Invalid, naming the one that is wrong.
    void overlay(const Json& settings);

    /// Whether one of the patterns is found in the failure's message.
    [[nodiscard]] bool lists(std::string_view failure) const;
};

/// The object's `executeMode` and `isAsync`; empty if it has none. Each throws Fault::Invalid.
[[nodiscard]] std::optional<bool> says_manual(const Json& settings);
[[nodiscard]] std::optional<bool> says_async(const Json& settings);

}  // namespace sluice::bpmn

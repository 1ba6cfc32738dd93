#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bpmn/value/json.h"
#include "runtime/outside.h"

namespace sluice::jobexecutor {

/// A step's `sluice:config`. Everything here throws Fault::Execution, naming the step and the field.
class StepConfig {
public:
    explicit StepConfig(const runtime::Work& work);

    [[nodiscard]] std::string required_text(const char* field) const;
    [[nodiscard]] std::optional<std::string> text(const char* field) const;
    /// Empty if the field is missing.
    [[nodiscard]] std::vector<std::string> texts(const char* field) const;
    /// From `timeoutSeconds`.
    [[nodiscard]] std::optional<Duration> timeout() const;
    /// Null if the field is missing or null.
    [[nodiscard]] const Json* find(const char* field) const;

private:
    [[nodiscard]] std::string text_of(const Json& value, const char* field, std::string_view expected) const;
    [[noreturn]] void refuse(const char* field, std::string_view expected) const;

    std::string node_id_;
    std::shared_ptr<const Json> json_;
};

/// The work with its directories as compute nodes see them.
[[nodiscard]] runtime::Work seen_from_cluster(runtime::Work work);

/// What whoever does the work is told: `{asyncTaskId, callbackUrl, processInstanceId, nodeId, params, inputDir,
/// outputDir}`. Work that has no directories is told none.
[[nodiscard]] std::string submission(const runtime::Work& work, std::string_view callback_url);

/// What a service or program said, made fit for an error message: more people may read that than may know the token.
[[nodiscard]] std::string quotable(std::string_view output, const std::string& token);

}  // namespace sluice::jobexecutor

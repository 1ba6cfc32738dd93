#pragma once

#include <string>

namespace sluice::bpmn {

/// What a text's method `matches` gives. Throws Fault::Execution for a pattern that RE2 cannot use.
[[nodiscard]] bool matches_whole(const std::string& text, const std::string& pattern);

}  // namespace sluice::bpmn

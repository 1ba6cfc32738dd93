#pragma once

#include <string>

/// An empty charset is UTF-8. Both throw Fault::Execution for one that is unknown.
namespace sluice::jobexecutor {

[[nodiscard]] std::string to_utf8(const std::string& bytes, const std::string& charset);
[[nodiscard]] std::string from_utf8(const std::string& text, const std::string& charset);

}  // namespace sluice::jobexecutor

#pragma once

#include <string_view>

namespace sluice::cli {

/// Makes spdlog's default logger write to stderr, one JSON object a line: `time`, `level` and `message`.
/// `level` is the lowest one shown: `debug`, `info`, `warn` or `error`. Call it before other threads log.
void start_logging(std::string_view level);

}  // namespace sluice::cli

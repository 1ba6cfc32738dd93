#pragma once

#include <string>
#include <vector>

#include "runtime/commands/checks.h"
#include "runtime/runs/handlers.h"

namespace sluice::importer {
struct SourceAddress;
}

/// `sluice check`.
namespace sluice::cli {

using runtime::Checked;
using runtime::count_deployable;
using runtime::report_as_json;

/// A folder stands for each model and archive below it. What cannot be read is a result with that problem.
[[nodiscard]] std::vector<Checked> check(const std::vector<std::string>& paths,
                                         const runtime::HandlerSettings& handlers = {});

/// Each definition in a Flowable database. A file with several is judged once, under the id of its first.
[[nodiscard]] std::vector<Checked> check_database(const importer::SourceAddress& address,
                                                  const runtime::HandlerSettings& handlers = {});

[[nodiscard]] std::string report_as_text(const std::vector<Checked>& results);

struct Invocation;
/// Prints the report, and returns the exit status.
[[nodiscard]] int run_check(const Invocation& invocation);

}  // namespace sluice::cli

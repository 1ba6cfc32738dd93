#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "bpmn/analysis/review.h"
#include "runtime/runs/handlers.h"

/// `sluice check`.
namespace sluice::cli {

/// One file or archive, judged as one deployment to an empty server. A finding names a file only inside an archive.
struct Checked {
    std::string path;
    /// The keys of the processes that it would define.
    std::vector<std::string> processes;
    /// It would deploy if there is none.
    std::vector<bpmn::Finding> problems;
    std::vector<bpmn::Finding> warnings;
    std::vector<bpmn::Need> needs;
};

/// A folder stands for each model and archive below it. What cannot be read is a result with that problem.
[[nodiscard]] std::vector<Checked> check(const std::vector<std::string>& paths,
                                         const runtime::HandlerSettings& handlers = {});

[[nodiscard]] std::size_t count_deployable(const std::vector<Checked>& results);
[[nodiscard]] std::string report_as_text(const std::vector<Checked>& results);
[[nodiscard]] std::string report_as_json(const std::vector<Checked>& results);

}  // namespace sluice::cli

#include <fmt/format.h>

#include "cli/check.h"

namespace sluice::cli {
namespace {

using bpmn::Finding;

std::string verdict_of(const Checked& result) {
    if (!result.problems.empty()) return "would not deploy";
    return result.processes.empty() ? "deploys" : fmt::format("deploys {}", fmt::join(result.processes, ", "));
}

}  // namespace

std::string report_as_text(const std::vector<Checked>& results) {
    std::string text;
    for (const Checked& result : results) {
        text += fmt::format("{}: {}\n", result.path, verdict_of(result));
        for (const Finding& problem : result.problems) text += fmt::format("  error    {}\n", problem.to_string());
        for (const Finding& warning : result.warnings) text += fmt::format("  warning  {}\n", warning.to_string());
        for (const bpmn::Need& need : result.needs) {
            Finding place = need.place;
            place.message = fmt::format("{} {}", need.kind, place.message);
            text += fmt::format("  needs    {}\n", place.to_string());
        }
    }
    return text + fmt::format("{} of {} would deploy\n", count_deployable(results), results.size());
}

}  // namespace sluice::cli

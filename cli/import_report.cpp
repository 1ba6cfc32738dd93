#include <fmt/format.h>

#include "bpmn/value/text.h"
#include "cli/client/terminal.h"
#include "cli/import.h"

namespace sluice::cli {
namespace {

std::string section(std::string_view heading, const importer::Remarks& remarks) {
    if (remarks.by_text().empty()) return "";
    std::string text = fmt::format("{}\n", heading);
    for (const auto& [remark, subjects] : remarks.by_text()) {
        text += fmt::format("  {:>6}  {}", subjects.count, remark);
        const bool has_more = subjects.count > static_cast<std::int64_t>(subjects.examples.size());
        if (!subjects.examples.empty())
            text += fmt::format(" ({}{})", fmt::join(subjects.examples, ", "), has_more ? ", ..." : "");
        text += '\n';
    }
    return text + '\n';
}

std::string reviews(const std::vector<importer::DefinitionReview>& definitions) {
    std::string text;
    for (const importer::DefinitionReview& review : definitions) {
        text += fmt::format("{}: {}{} running\n", review.id, review.problems.empty() ? "" : "would not run, ",
                            review.running);
        for (const std::string& problem : review.problems) text += fmt::format("  error    {}\n", problem);
        for (const std::string& warning : review.warnings) text += fmt::format("  warning  {}\n", warning);
        for (const std::string& need : review.needs) text += fmt::format("  needs    {}\n", need);
    }
    return text.empty() ? text : text + '\n';
}

std::string counts(const importer::Report& report) {
    std::vector<Row> rows{{"Table", "Flowable " + report.version, "Sluice", "Difference"}};
    for (const auto& [name, tally] : report.tables) {
        std::vector<std::string> reasons;
        for (const auto& [reason, more] : tally.differences) {
            if (more != 0) reasons.push_back(fmt::format("{:+} {}", more, reason));
        }
        const std::int64_t target = tally.target.value_or(tally.expected());
        if (target != tally.expected()) reasons.push_back(fmt::format("{:+} UNEXPLAINED", target - tally.expected()));
        const std::string title = name.starts_with("act_") ? to_upper(name) : name;
        rows.push_back({name == "act_ge_bytearray" ? title + ", deployed" : title, std::to_string(tally.source),
                        std::to_string(target), fmt::format("{}", fmt::join(reasons, "; "))});
    }
    return table(rows) + "\n\n";
}

}  // namespace

std::string report_as_text(const importer::Report& report) {
    return reviews(report.definitions) + section("Notices", report.notices) + section("Blocked", report.blocked) +
           counts(report);
}

}  // namespace sluice::cli

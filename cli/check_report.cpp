#include <fmt/format.h>

#include "bpmn/value/json_writer.h"
#include "cli/check.h"

namespace sluice::cli {
namespace {

using bpmn::Finding;

void write_place(JsonWriter& out, const Finding& place) {
    out.field_or_null("entry", place.file)
        .field("line", place.line > 0 ? std::optional(place.line) : std::nullopt)
        .field_or_null("element", place.tag)
        .field_or_null("id", place.id);
}

void write_findings(JsonWriter& out, std::string_view name, const std::vector<Finding>& findings) {
    out.key(name).begin_array();
    for (const Finding& finding : findings) {
        write_place(out.begin_object(), finding);
        out.field("message", finding.message).end_object();
    }
    out.end_array();
}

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

std::string report_as_json(const std::vector<Checked>& results) {
    JsonWriter out;
    out.begin_object().field("deploys", count_deployable(results) == results.size()).key("files").begin_array();
    for (const Checked& result : results) {
        out.begin_object().field("path", result.path).field("deploys", result.problems.empty());
        out.key("processes").begin_array();
        for (const std::string& key : result.processes) out.value(key);
        out.end_array();
        write_findings(out, "problems", result.problems);
        write_findings(out, "warnings", result.warnings);
        out.key("needs").begin_array();
        for (const bpmn::Need& need : result.needs) {
            write_place(out.begin_object().field("kind", need.kind).field("name", need.place.message), need.place);
            out.end_object();
        }
        out.end_array().end_object();
    }
    return out.end_array().end_object().take() + "\n";
}

}  // namespace sluice::cli

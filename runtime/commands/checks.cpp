#include "runtime/commands/checks.h"

#include <algorithm>

#include "bpmn/templates/document.h"
#include "bpmn/value/json_writer.h"
#include "runtime/clock.h"
#include "runtime/commands/deployable.h"
#include "runtime/commands/templates.h"
#include "runtime/delegates/unbound.h"

namespace sluice::runtime {
namespace {

using bpmn::Finding;

void add_warnings(std::vector<Finding> warnings, const std::string& file, Checked& result) {
    for (Finding& warning : warnings) result.warnings.emplace_back(std::move(warning)).file = file;
}

void sort_warnings(Checked& result) {
    std::stable_sort(result.warnings.begin(), result.warnings.end(), [](const Finding& left, const Finding& right) {
        return std::tie(left.file, left.line) < std::tie(right.file, right.line);
    });
}

void review_model(const bpmn::Resource& model, Checked& result) {
    std::unique_ptr<const bpmn::Element> root;
    try {
        root = bpmn::parse_xml(model.content);
    } catch (const bpmn::XmlError&) {
        return;  // Loading has reported it.
    }
    for (const bpmn::Element* process : root->all("process")) {
        if (!process->flag("isExecutable", true)) {
            add_warnings({bpmn::finding_at(*process, "it is left out, because isExecutable is false")}, model.name,
                         result);
            continue;
        }
        add_warnings(bpmn::review_text(*process), model.name, result);
        for (bpmn::Need& need : bpmn::find_needs(*process)) {
            result.needs.emplace_back(std::move(need)).place.file = model.name;
        }
    }
}

void review_handlers(const bpmn::LoadedProcess& loaded, const HandlerSettings& handlers, Checked& result) {
    for (const bpmn::Chain& chain : loaded.process->chains) {
        const Handling handling = handling_of(chain, &handlers);
        if (handling.problem.empty()) continue;
        add_warnings({bpmn::finding_at(*chain.submit, "this step will fail. " + handling.problem)},
                     loaded.resource_name, result);
        if (handling.handler.empty()) continue;
        result.needs.push_back({"handler", bpmn::finding_at(*chain.submit, handling.handler)});
        result.needs.back().place.file = loaded.resource_name;
    }
}

void review_resources(const std::vector<bpmn::Resource>& resources, const HandlerSettings& handlers, Checked& result) {
    try {
        for (const bpmn::LoadedProcess& loaded : load_deployable(resources, Clock().now())) {
            result.processes.push_back(loaded.process->key);
            add_warnings(bpmn::review_graph(*loaded.process), loaded.resource_name, result);
            review_handlers(loaded, handlers, result);
        }
        if (result.processes.empty()) result.warnings.push_back({.message = "it holds no .bpmn or .bpmn20.xml file"});
    } catch (const bpmn::InvalidModel& invalid) {
        result.problems = invalid.problems;
        if (invalid.unlisted > 0) result.problems.push_back({.message = fmt::format("and {} more", invalid.unlisted)});
    }
    for (const bpmn::Resource& resource : resources) {
        if (bpmn::is_model(resource.name)) review_model(resource, result);
    }
    std::erase_if(result.needs, [&](const bpmn::Need& need) {
        return need.kind == "process" &&
               std::count(result.processes.begin(), result.processes.end(), need.place.message) > 0;
    });
    sort_warnings(result);
}

template <typename Change>
void change_findings(Checked& result, const Change& change) {
    for (Finding& problem : result.problems) change(problem);
    for (Finding& warning : result.warnings) change(warning);
    for (bpmn::Need& need : result.needs) change(need.place);
}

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

}  // namespace

Checked check_upload(const std::string& name, std::string content, const HandlerSettings& handlers) {
    Checked result{name};
    try {
        review_resources(bpmn::unpack(name, std::move(content)), handlers, result);
    } catch (const Error& error) {
        return {.path = name, .problems = {{.message = error.what()}}};
    }
    if (bpmn::is_model(name)) change_findings(result, [](Finding& finding) { finding.file.clear(); });
    return result;
}

Checked check_template(const std::string& name, std::string_view json, const HandlerSettings& handlers) {
    Checked result{name};
    try {
        review_resources({compile(read_template(json, &handlers), "template").file}, handlers, result);
    } catch (const Error& error) {
        return {.path = name, .problems = {{.message = error.what()}}};
    }
    // The file and lines of the BPMN that it compiles to would mean nothing to its author.
    change_findings(result, [](Finding& finding) {
        finding.file.clear();
        finding.line = 0;
    });
    return result;
}

void warn_of_unbound(Checked& result, const Bindings* bindings) {
    for (Finding& warning : unbound_among(result.needs, bindings)) result.warnings.push_back(std::move(warning));
    sort_warnings(result);
}

std::size_t count_deployable(const std::vector<Checked>& results) {
    return std::count_if(results.begin(), results.end(), [](const Checked& result) { return result.problems.empty(); });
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

}  // namespace sluice::runtime

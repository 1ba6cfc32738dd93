#include "cli/check.h"

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "bpmn/templates/document.h"
#include "cli/files.h"
#include "runtime/clock.h"
#include "runtime/commands/deployable.h"
#include "runtime/commands/templates.h"

namespace sluice::cli {
namespace {

namespace fs = std::filesystem;
using bpmn::Finding;

void add_warnings(std::vector<Finding> warnings, const std::string& file, Checked& result) {
    for (Finding& warning : warnings) result.warnings.emplace_back(std::move(warning)).file = file;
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

void review_handlers(const bpmn::LoadedProcess& loaded, const runtime::HandlerSettings& handlers, Checked& result) {
    for (const bpmn::Chain& chain : loaded.process->chains) {
        const runtime::Handling handling = runtime::handling_of(chain, &handlers);
        if (handling.problem.empty()) continue;
        add_warnings({bpmn::finding_at(*chain.submit, "this step will fail. " + handling.problem)},
                     loaded.resource_name, result);
        if (handling.handler.empty()) continue;
        result.needs.push_back({"handler", bpmn::finding_at(*chain.submit, handling.handler)});
        result.needs.back().place.file = loaded.resource_name;
    }
}

void review_resources(const std::vector<bpmn::Resource>& resources, const runtime::HandlerSettings& handlers,
                      Checked& result) {
    try {
        for (const bpmn::LoadedProcess& loaded : runtime::load_deployable(resources, runtime::Clock().now())) {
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
    std::stable_sort(result.warnings.begin(), result.warnings.end(), [](const Finding& left, const Finding& right) {
        return std::tie(left.file, left.line) < std::tie(right.file, right.line);
    });
}

Checked unreadable(const fs::path& path, std::string cause) {
    return {.path = path.string(), .problems = {{.message = std::move(cause)}}};
}

/// The lines of the BPMN that it compiles to would mean nothing to its author.
void review_template(std::string_view json, const runtime::HandlerSettings& handlers, Checked& result) {
    review_resources({compile(runtime::read_template(json, &handlers), "template").file}, handlers, result);
    for (Finding& warning : result.warnings) warning.line = 0;
    for (bpmn::Need& need : result.needs) need.place.line = 0;
}

Checked check_file(const fs::path& path, const runtime::HandlerSettings& handlers) {
    Checked result{path.string()};
    const std::string name = path.filename().string();
    try {
        is_template(path) ? review_template(read_file(path), handlers, result)
                          : review_resources(bpmn::unpack(name, read_file(path)), handlers, result);
    } catch (const Error& error) {
        return unreadable(path, error.what());
    } catch (const std::system_error& error) {
        return unreadable(path, error.code().message());
    }
    if (bpmn::is_model(name) || is_template(path)) {
        for (Finding& problem : result.problems) problem.file.clear();
        for (Finding& warning : result.warnings) warning.file.clear();
        for (bpmn::Need& need : result.needs) need.place.file.clear();
    }
    return result;
}

/// Leaves out what is hidden, such as version control and the attribute files of macOS.
std::vector<fs::path> files_below(const fs::path& folder) {
    std::vector<fs::path> files;
    for (fs::recursive_directory_iterator entry(folder); entry != fs::end(entry); ++entry) {
        const std::string name = entry->path().filename().string();
        if (name.starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (!entry->is_directory() && bpmn::is_deployable(name)) {
            files.push_back(entry->path());
        }
    }
    std::sort(files.begin(), files.end());
    return files;
}

}  // namespace

std::vector<Checked> check(const std::vector<std::string>& paths, const runtime::HandlerSettings& handlers) {
    std::vector<Checked> results;
    for (const std::string& path : paths) {
        try {
            const std::vector<fs::path> files =
                fs::is_directory(path) ? files_below(path) : std::vector{fs::path(path)};
            if (files.empty())
                results.push_back(unreadable(path, "The folder has no .bpmn, .bpmn20.xml, .zip or .bar file"));
            for (const fs::path& file : files) results.push_back(check_file(file, handlers));
        } catch (const fs::filesystem_error& error) {
            results.push_back(unreadable(path, error.what()));
        }
    }
    return results;
}

std::size_t count_deployable(const std::vector<Checked>& results) {
    return std::count_if(results.begin(), results.end(), [](const Checked& result) { return result.problems.empty(); });
}

}  // namespace sluice::cli

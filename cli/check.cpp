#include "cli/check.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <system_error>

#include "bpmn/load/loader.h"
#include "cli/files.h"
#include "cli/settings.h"
#include "cli/settings/bindings.h"
#include "compat/importer/source/definitions.h"

namespace sluice::cli {
namespace {

namespace fs = std::filesystem;

Checked unreadable(const fs::path& path, std::string cause) {
    return {.path = path.string(), .problems = {{.message = std::move(cause)}}};
}

Checked check_file(const fs::path& path, const runtime::HandlerSettings& handlers) {
    const std::string name = path.filename().string();
    try {
        Checked result = is_template(path) ? runtime::check_template(name, read_file(path), handlers)
                                           : runtime::check_upload(name, read_file(path), handlers);
        result.path = path.string();
        return result;
    } catch (const Error& error) {
        return unreadable(path, error.what());
    } catch (const std::system_error& error) {
        return unreadable(path, error.code().message());
    }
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

std::vector<Checked> check_database(const importer::SourceAddress& address, const runtime::HandlerSettings& handlers) {
    std::vector<Checked> results;
    std::set<std::string> files;
    std::set<std::string> keys;
    importer::each_definition(importer::Source(address), [&](const importer::SourceDefinition& definition) {
        keys.insert(definition.key);
        if (!files.insert(definition.resource_id).second) return;
        results.push_back(runtime::check_upload(definition.resource.name, definition.resource.content, handlers));
        results.back().path =
            fmt::format("{} ({}, {} running)", definition.id, definition.resource.name, definition.running);
    });
    for (Checked& result : results) {
        std::erase_if(result.needs, [&](const bpmn::Need& need) {
            return need.kind == "process" && keys.contains(need.place.message);
        });
    }
    return results;
}

int run_check(const Invocation& invocation) {
    const Settings& settings = invocation.settings;
    std::vector<Checked> results =
        invocation.paths.empty()
            ? check_database({invocation.source, invocation.source_schema, std::nullopt}, settings.handlers)
            : check(invocation.paths, settings.handlers);
    if (!settings.bridge.is_attached()) {
        for (Checked& result : results) runtime::warn_of_unbound(result, settings.bindings.get());
    }
    fmt::print("{}", invocation.json ? report_as_json(results) : report_as_text(results));
    if (const std::string& path = invocation.bindings_to_write; !path.empty()) {
        if (!(std::ofstream(path) << starting_bindings(results)).flush()) fail(Fault::Invalid, "Cannot write {}", path);
    }
    return count_deployable(results) == results.size() ? EXIT_SUCCESS : EXIT_FAILURE;
}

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

}  // namespace sluice::cli

#include "files/run_directory.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <system_error>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "runtime/ids.h"

namespace sluice::files {
namespace {

constexpr std::string_view attempts_folder = ".attempts/";
/// Leaves room, in the 255 bytes of a file name, for a digest and for the pattern's own text.
constexpr std::size_t longest_name = 150;

/// Different ids give different names. `%` is no escape here, because Slurm expands it in paths.
std::string escape(std::string_view id) {
    std::string name;
    for (const char c : id) {
        const auto byte = static_cast<unsigned char>(c);
        const bool plain =
            byte >= 0x80 || std::isalnum(byte) != 0 || c == '_' || c == '-' || (c == '.' && !name.empty());
        name += plain ? std::string(1, c) : fmt::format("~{:02X}", byte);
    }
    return name;
}

std::string shorten(const std::string& name) {
    if (name.size() <= longest_name) return name;
    std::size_t cut = 0;
    while (cut < longest_name) next_code_point(name, cut);
    return name.substr(0, cut) + "~~" + runtime::digest(name);
}

/// Such as `solve`, or `study+solve` in the process that `study` called.
std::string node_name(const Slot& slot) {
    std::string name;
    for (const std::string& call : slot.calls) name += escape(call) + "+";
    return name + escape(slot.node_id);
}

std::string round_suffix(const Slot& slot) {
    return slot.rounds.empty() ? "" : fmt::format("+{}", fmt::join(slot.rounds, "+"));
}

std::string slot_folder(const Slot& slot) {
    return std::string(attempts_folder) + shorten(node_name(slot) + round_suffix(slot));
}

std::string filled(std::string pattern, std::string_view placeholder, const std::string& name) {
    return pattern.replace(pattern.find(placeholder), placeholder.size(), shorten(name));
}

}  // namespace

RunDirectory::RunDirectory(const FileSettings& settings, const std::string& run_id) : settings_(settings) {
    const std::size_t end = settings.pattern.find('/', settings.pattern.find("{runId}"));
    path_ = filled(settings.pattern.substr(0, end), "{runId}", escape(run_id));
    inner_pattern_ = settings.pattern.substr(end + 1);
    folder_ = Folder::at(settings.root).find(path_);
}

void RunDirectory::create() {
    if (folder_) return;
    std::error_code error;
    std::filesystem::create_directories(settings_.root, error);
    if (error) fail(Fault::Execution, "Cannot create {}: {}", settings_.root.string(), error.message());
    folder_ = Folder::at(settings_.root).make(path_);
}

void RunDirectory::sync(const std::string& path) const { Folder::at(settings_.root).sync(path_ + "/" + path); }

std::string RunDirectory::local(const std::string& path) const { return settings_.root / path_ / path; }

std::string RunDirectory::on_cluster(const std::string& path) const {
    if (settings_.cluster_root.empty()) return local(path);
    return std::filesystem::path(settings_.cluster_root) / path_ / path;
}

std::string RunDirectory::directory(const std::string& name) const { return filled(inner_pattern_, "{dirId}", name); }

std::string RunDirectory::stable_input(const Place& place) const {
    return directory(place.input_id ? escape(*place.input_id) : node_name(place.slot) + "_input");
}

std::string RunDirectory::stable_output(const Slot& slot) const {
    return directory((slot.output_id ? escape(*slot.output_id) : node_name(slot) + "_output") + round_suffix(slot));
}

std::string RunDirectory::resolve(const std::string& path) const {
    const std::string target = folder_.link_target(path);
    if (target.empty()) return path;
    const std::string resolved = (std::filesystem::path(path).parent_path() / target).lexically_normal();
    return resolved.starts_with(attempts_folder) && resolved.ends_with("/output") ? resolved : path;
}

std::string RunDirectory::uploads(const Place& place) const { return resolve(stable_input(place)); }

std::string RunDirectory::input(const Slot& slot) { return attempt(slot, slot.attempt) + "/input"; }

std::string RunDirectory::output(const Slot& slot) const {
    return slot.attempt.empty() ? resolve(stable_output(slot)) : attempt(slot, slot.attempt) + "/output";
}

std::string RunDirectory::attempt(const Slot& slot, const std::string& name) { return slot_folder(slot) + "/" + name; }

std::vector<std::string> RunDirectory::attempts(const Slot& slot) const {
    std::vector<std::string> names = folder_.find(slot_folder(slot)).names();
    std::erase_if(names, [](const std::string& name) { return name.find_first_not_of("0123456789-") != name.npos; });
    return names;
}

void RunDirectory::begin_attempt(const Place& place) {
    const Slot& slot = place.slot;
    if (stable_input(place) == stable_output(slot)) {
        fail(Fault::Invalid, "The inputDirId and outputDirId of '{}' must differ", slot.node_id);
    }
    create();
    folder_.make(output(slot));
    // Whoever sets the link last looks again, so a late attempt cannot leave it on an old output.
    for (std::string linked;;) {
        const std::vector<std::string> names = attempts(slot);
        if (names.empty() || names.back() == linked) return;
        linked = names.back();
        make_current(slot, linked);
    }
}

void RunDirectory::make_current(const Slot& slot, const std::string& name) const {
    const std::filesystem::path link = stable_output(slot);
    const std::filesystem::path output = attempt(slot, name) + "/output";
    const std::string target = link.has_parent_path() ? output.lexically_relative(link.parent_path()) : output;
    if (folder_.link_target(link.native()) == target) return;
    if (folder_.find(link.native())) {
        // Files that were put there before any attempt are set aside like an attempt's.
        (void)folder_.move(link.native(), folder_, attempt(slot, name) + "/replaced-" + runtime::new_secret());
    }
    folder_.point(link.native(), target);
}

void RunDirectory::prune(const Place& place) const {
    std::vector<std::string> old = attempts(place.slot);
    old.resize(old.size() - std::min<std::size_t>(old.size(), settings_.kept_attempts + 1));
    std::erase(old, place.slot.attempt);
    for (const std::string& name : place.running) std::erase(old, name);
    // In a loop, a node may be its own predecessor.
    for (const Slot& predecessor : place.predecessors) std::erase(old, predecessor.attempt);
    for (const std::string& name : old) folder_.remove(attempt(place.slot, name));
}

}  // namespace sluice::files

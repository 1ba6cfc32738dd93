#include "files/inputs.h"

#include <fmt/format.h>
#include <re2/re2.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "runtime/ids.h"

namespace sluice::files {
namespace {

/// From this size on, a copy that the last attempt left unchanged is handed on rather than made again.
constexpr std::uint64_t large_file_bytes = 16UL << 20U;
constexpr std::size_t copy_step_bytes = 1UL << 30U;

std::vector<Item> matching_outputs(const RunDirectory& run, const Place& place) {
    std::vector<Item> items;
    if (!place.pattern) return items;
    const RE2 pattern(*place.pattern, RE2::Quiet);
    if (!pattern.ok()) {
        fail(Fault::Invalid, "The inputPattern {} of '{}' is no regular expression: {}", quote(*place.pattern),
             place.slot.node_id, pattern.error());
    }
    for (const Slot& slot : place.predecessors) {
        const std::string output = run.output(slot);
        // The rounds that the node shares with its predecessor need no folders.
        const auto own =
            std::mismatch(slot.rounds.begin(), slot.rounds.end(), place.slot.rounds.begin(), place.slot.rounds.end());
        const std::string folder =
            own.first == slot.rounds.end()
                ? ""
                : fmt::format("{}/{}/", slot.node_id, fmt::join(own.first, slot.rounds.end(), "/"));
        for (Entry& entry : run.folder().find(output).files()) {
            if (!RE2::FullMatch(printable(entry.name), pattern)) continue;
            const std::string path = output + "/" + entry.name;
            entry.name = folder + entry.name;
            items.push_back(
                {std::move(entry),
                 fmt::format("{}{}{}", fmt::join(slot.calls, "/"), slot.calls.empty() ? "" : "/", slot.node_id), path});
        }
    }
    return items;
}

/// The names that stand for two files, or for a file and a folder.
std::set<std::string> clashes(const std::vector<Item>& items) {
    std::multiset<std::string> names;
    for (const Item& item : items) names.insert(item.entry.name);
    std::set<std::string> found;
    for (const std::string& name : names) {
        const auto inner = names.lower_bound(name + "/");
        if (names.count(name) > 1 || (inner != names.end() && inner->starts_with(name + "/"))) found.insert(name);
    }
    return found;
}

bool is_same(const Entry& left, const Entry& right) {
    return left.size == right.size && left.modified.tv_sec == right.modified.tv_sec &&
           left.modified.tv_nsec == right.modified.tv_nsec;
}

/// `copy_file_range` shares the blocks or lets the file server copy, where the file system can.
void copy(const File& source, const Folder& folder, const std::string& name) {
    const UniqueFd target = folder.create(name);
    const int from = source.descriptor.get();
    for (ssize_t copied = 1; copied != 0;) {
        copied = ::copy_file_range(from, nullptr, target.get(), nullptr, copy_step_bytes, 0);
        if (copied < 0) copied = ::sendfile(target.get(), from, nullptr, copy_step_bytes);
        if (copied < 0) fail_to("copy", folder.path() / name);
    }
    struct stat status {};
    const std::array times{source.entry.modified, source.entry.modified};
    if (::fstat(from, &status) != 0 || ::fchmod(target.get(), status.st_mode & ACCESSPERMS) != 0 ||
        ::futimens(target.get(), times.data()) != 0) {
        fail_to("copy", folder.path() / name);
    }
}

/// The input directory of the attempt before this one, unless that is still running.
Folder earlier_input(const RunDirectory& run, const Place& place) {
    const std::vector<std::string> attempts = run.attempts(place.slot);
    const auto own = std::find(attempts.begin(), attempts.end(), place.slot.attempt);
    if (own == attempts.begin() || std::count(place.running.begin(), place.running.end(), *(own - 1)) > 0) return {};
    return run.folder().find(RunDirectory::attempt(place.slot, *(own - 1)) + "/input");
}

/// A hard link that an attempt with `linkInputs` left is no copy.
bool is_unchanged_copy(const std::optional<File>& file, const Entry& original) {
    struct stat status {};
    return file && is_same(file->entry, original) && ::fstat(file->descriptor.get(), &status) == 0 &&
           status.st_nlink == 1;
}

void fill(const Folder& input, const RunDirectory& run, const Place& place) {
    const Folder earlier = earlier_input(run, place);
    for (const Item& item : select_inputs(run, place)) {
        const std::string& name = item.entry.name;
        const std::optional<File> source = run.folder().open(item.path);
        if (!source) fail(Fault::Conflict, "The input {} of '{}' has gone", quote(name), place.slot.node_id);
        if (place.links_inputs && run.folder().link(item.path, input, name)) continue;
        const bool reusable =
            source->entry.size >= large_file_bytes && is_unchanged_copy(earlier.open(name), source->entry);
        if (!reusable || !earlier.move(name, input, name)) copy(*source, input, name);
    }
}

}  // namespace

std::vector<Item> select_inputs(const RunDirectory& run, const Place& place) {
    std::vector<Item> taken = matching_outputs(run, place);
    const std::set<std::string> shared = clashes(taken);
    for (Item& item : taken) {
        if (shared.contains(item.entry.name)) item.entry.name = item.source + "/" + item.entry.name;
    }

    std::vector<Item> items;
    std::set<std::string> uploaded;
    const std::string uploads = run.uploads(place);
    for (const Entry& entry : run.folder().find(uploads).files()) {
        uploaded.insert(entry.name);
        items.push_back({entry, std::string(upload_source), uploads + "/" + entry.name});
    }
    std::copy_if(taken.begin(), taken.end(), std::back_inserter(items),
                 [&](const Item& item) { return !uploaded.contains(item.entry.name); });
    if (const std::set<std::string> left = clashes(items); !left.empty()) {
        fail(Fault::Conflict, "Two inputs of '{}' need the name {}. Rename one, or narrow the inputPattern.",
             place.slot.node_id, quote(*left.begin()));
    }
    std::sort(items.begin(), items.end(), [](const Item& a, const Item& b) { return a.entry.name < b.entry.name; });
    return items;
}

std::string stage_inputs(const RunDirectory& run, const Place& place) {
    const Folder& folder = run.folder();
    std::string input = RunDirectory::input(place.slot);
    if (folder.find(input)) return input;

    // It gets its name only when it is whole, so a crash cannot leave an attempt with half of its inputs.
    const std::string draft = input + "-" + runtime::new_secret();
    try {
        fill(folder.make(draft), run, place);
        if (folder.find(input) || !folder.move(draft, folder, input)) folder.remove(draft);
    } catch (const Error&) {
        folder.remove(draft);
        throw;
    }
    return input;
}

}  // namespace sluice::files

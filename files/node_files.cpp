#include "files/node_files.h"

#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <ctime>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "runtime/ids.h"

namespace sluice::files {
namespace {

constexpr std::string_view drafts_folder = ".uploads";
/// A draft that has not grown for this long was left by a crash.
constexpr std::time_t abandoned_seconds = 60 * 60;
constexpr std::size_t block_bytes = 256UL << 10U;
/// An upload leaves this much free, since the database may be on the same disk. It looks once in `look_bytes`.
constexpr std::uint64_t spare_bytes = 256UL << 20U;
constexpr std::uint64_t look_bytes = 16UL << 20U;

/// A file that is being received. It goes unless it is published.
class Draft {
public:
    explicit Draft(const Folder& run) : drafts_(run.make(drafts_folder)), file_(drafts_.create(name_)) {
        for (const Entry& other : drafts_.files()) {
            if (other.modified.tv_sec < std::time(nullptr) - abandoned_seconds && other.name != name_) {
                drafts_.remove(other.name);
            }
        }
    }
    ~Draft() {
        try {
            drafts_.remove(name_);
        } catch (const Error&) {  // A later upload removes it.
        }
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    void append(std::string_view piece) {
        pending_ += piece;
        if (pending_.size() >= block_bytes) flush();
    }

    /// Returns the size.
    std::uint64_t publish(const Folder& run, const std::string& path) {
        flush();
        if (::fsync(file_.get()) != 0) fail_to("write", drafts_.path() / name_);
        if (!drafts_.move(name_, run, path)) fail_to("write", run.path() / path);
        return size_;
    }

private:
    void flush() {
        if (size_ >= next_look_) require_room();
        for (std::string_view rest = pending_; !rest.empty();) {
            const ssize_t written = ::write(file_.get(), rest.data(), rest.size());
            if (written < 0 && errno != EINTR) fail_to("write", drafts_.path() / name_);
            if (written > 0) rest.remove_prefix(written);
        }
        size_ += pending_.size();
        pending_.clear();
    }

    void require_room() {
        next_look_ = size_ + look_bytes;
        struct statvfs disk {};
        if (::fstatvfs(file_.get(), &disk) == 0 && disk.f_blocks > 0 && disk.f_bavail * disk.f_frsize < spare_bytes) {
            fail(Fault::Unavailable, "The disk of the runs' files has less than {} MB free", spare_bytes >> 20U);
        }
    }

    const std::string name_ = runtime::new_secret();
    const Folder drafts_;
    const UniqueFd file_;
    std::string pending_;
    std::uint64_t size_ = 0;
    std::uint64_t next_look_ = look_bytes;
};

/// A backslash would part folders on the workstations that fetch the file.
void check_new_name(const std::string& name) {
    check_path(name);
    const auto is_odd = [](char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7f' || c == '\\'; };
    if (!is_utf8(name) || std::any_of(name.begin(), name.end(), is_odd)) {
        fail(Fault::Invalid, "Expected a name in UTF-8 with no backslash or control character, found {}", quote(name));
    }
}

}  // namespace

NodeFiles::NodeFiles(const FileSettings& settings, Place place)
    : place_(std::move(place)), run_(settings, place_.run_id) {}

std::string NodeFiles::folder_of(Side side) const {
    if (side == Side::Input) return run_.uploads(place_);
    const Slot& slot = place_.slot;
    if (place_.lacks_round) fail(Fault::Invalid, "'{}' has an output for each round. Name one: ?round=0", slot.node_id);
    const std::string output = run_.output(slot);
    return place_.outdated && output != run_.stable_output(slot) ? "" : output;
}

void NodeFiles::refuse_missing(Side side, const std::string& name) const {
    fail(Fault::NotFound, "'{}' has no {} {}", place_.slot.node_id, side == Side::Input ? "input" : "output",
         quote(name));
}

std::string NodeFiles::directory(Side side) const {
    return run_.local(side == Side::Input ? run_.stable_input(place_) : run_.stable_output(place_.slot));
}

std::vector<Item> NodeFiles::list(Side side) const {
    if (side == Side::Input) return select_inputs(run_, place_);
    std::vector<Item> items;
    const std::string folder = folder_of(side);
    if (folder.empty()) return items;
    for (const Entry& entry : run_.folder().find(folder).files())
        items.push_back({entry, {}, folder + "/" + entry.name});
    return items;
}

File NodeFiles::open(Side side, const std::string& name) const {
    check_path(name);
    const std::string folder = folder_of(side);
    std::optional<File> file = folder.empty() ? std::nullopt : run_.folder().open(folder + "/" + name);
    if (!file && side == Side::Input) {
        for (const Item& item : list(side)) {
            if (item.entry.name == name) file = run_.folder().open(item.path);
        }
    }
    if (!file) refuse_missing(side, name);
    return std::move(*file);
}

std::uint64_t NodeFiles::store(Side side, const std::string& name, const Content& content) {
    check_new_name(name);
    const std::string folder = folder_of(side);
    if (folder.empty()) {
        fail(Fault::Conflict, "'{}' takes no output until its next attempt has begun", place_.slot.node_id);
    }
    check_path(folder + "/" + name);
    if (side == Side::Output && !place_.slot.attempt.empty() && !run_.folder().find(folder)) {
        run_.begin_attempt(place_);
    }
    return write(folder + "/" + name, content);
}

std::uint64_t NodeFiles::write(const std::string& path, const Content& content) {
    run_.create();
    Draft draft(run_.folder());
    content([&](std::string_view piece) { draft.append(piece); });
    const std::uint64_t size = draft.publish(run_.folder(), path);
    run_.sync(path);
    return size;
}

void NodeFiles::remove(Side side, const std::string& name) const {
    (void)open(side, name);
    const std::string path = folder_of(side) + "/" + name;
    if (!run_.folder().open(path)) {
        fail(Fault::Conflict, "The input {} is a predecessor's output. Change the inputPattern instead.", quote(name));
    }
    if (!run_.folder().remove(path)) fail_to("remove", run_.local(path));
    run_.sync(path);
}

std::string NodeFiles::log_path() const { return RunDirectory::attempt(place_.slot, place_.slot.attempt) + "/log"; }

std::optional<File> NodeFiles::open_log() const {
    return place_.slot.attempt.empty() ? std::nullopt : run_.folder().open(log_path());
}

std::uint64_t NodeFiles::store_log(const Content& content) { return write(log_path(), content); }

std::optional<File> open_log(const FileSettings& settings, const std::filesystem::path& path) {
    const std::filesystem::path inner = path.lexically_relative(settings.root);
    if (!inner.empty() && *inner.begin() != "..") return Folder::at(settings.root).open(inner.native());
    return Folder::at(path.parent_path()).open(path.filename().native());
}

}  // namespace sluice::files

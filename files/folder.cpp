#include "files/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <memory>
#include <system_error>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "runtime/ids.h"

namespace sluice::files {
namespace {

constexpr std::size_t most_files = 1'000'000;
constexpr std::ptrdiff_t deepest_folder = 64;
constexpr int directory_flags = O_RDONLY | O_DIRECTORY | O_CLOEXEC;

bool is_absent() { return errno == ENOENT || errno == ENOTDIR || errno == ELOOP; }

std::ptrdiff_t depth_of(std::string_view path) { return std::count(path.begin(), path.end(), '/'); }

std::vector<std::string> parts_of(std::string_view path) {
    if (depth_of(path) > deepest_folder) fail(Fault::Invalid, "Folders are nested at most {} deep", deepest_folder);
    std::vector<std::string> parts(1);
    for (const char letter : path) letter == '/' ? void(parts.emplace_back()) : parts.back().push_back(letter);
    for (const std::string& part : parts) {
        if (part.empty() || part == "." || part == ".." || std::count(part.begin(), part.end(), '\0') > 0) {
            fail(Fault::Invalid, "Expected a relative path with no empty, '.' or '..' part, found {}", quote(path));
        }
        if (part.size() > NAME_MAX) fail(Fault::Invalid, "The name {} is longer than {} bytes", quote(part), NAME_MAX);
    }
    return parts;
}

Entry entry_of(std::string name, const struct stat& status) {
    return {std::move(name), static_cast<std::uint64_t>(status.st_size), status.st_mtim};
}

}  // namespace

void check_path(std::string_view path) { parts_of(path); }

void fail_to(std::string_view action, const std::filesystem::path& path) {
    const int cause = errno;
    const bool clash = cause == EEXIST || cause == EISDIR || cause == ENOTDIR || cause == ELOOP;
    fail(clash ? Fault::Conflict : Fault::Execution, "Cannot {} {}: {}", action, printable(path.string()),
         std::generic_category().message(cause));
}

/// The folder that holds the last part of a path.
struct Folder::Parent {
    Folder folder;
    std::string name;

    [[nodiscard]] int descriptor() const { return folder.descriptor_.get(); }
    [[nodiscard]] std::filesystem::path path() const { return folder.path_ / name; }
};

Folder::Folder(UniqueFd descriptor, std::filesystem::path path)
    : descriptor_(std::move(descriptor)), path_(std::move(path)) {}

Folder Folder::at(const std::filesystem::path& path) {
    UniqueFd opened(::open(path.c_str(), directory_flags));
    if (!opened && errno != ENOENT) fail_to("open", path);
    return {std::move(opened), path};
}

Folder Folder::child(const std::string& name, Missing missing) const {
    const bool creates = missing == Missing::Create;
    if (!*this && !creates) return {};
    if (creates && ::mkdirat(descriptor_.get(), name.c_str(), ACCESSPERMS) != 0 && errno != EEXIST) {
        fail_to("create", path_ / name);
    }
    UniqueFd opened(::openat(descriptor_.get(), name.c_str(), directory_flags | O_NOFOLLOW));
    if (!opened && (creates || !is_absent())) fail_to("open the folder", path_ / name);
    return {std::move(opened), name == "." ? path_ : path_ / name};
}

Folder::Parent Folder::parent_of(std::string_view path, Missing missing) const {
    const std::vector<std::string> parts = parts_of(path);
    Folder folder = child(".", Missing::Leave);
    for (std::size_t index = 0; index + 1 < parts.size(); ++index) folder = folder.child(parts[index], missing);
    return {std::move(folder), parts.back()};
}

Folder Folder::find(std::string_view path) const {
    const Parent parent = parent_of(path, Missing::Leave);
    return parent.folder.child(parent.name, Missing::Leave);
}

Folder Folder::make(std::string_view path) const {
    const Parent parent = parent_of(path, Missing::Create);
    return parent.folder.child(parent.name, Missing::Create);
}

std::optional<File> Folder::open(std::string_view path) const {
    const Parent parent = parent_of(path, Missing::Leave);
    if (!parent.folder) return std::nullopt;
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    UniqueFd opened(::openat(parent.descriptor(), parent.name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    if (!opened && (is_absent() || errno == ENXIO)) return std::nullopt;
    struct stat status {};
    if (!opened || ::fstat(opened.get(), &status) != 0) fail_to("read", parent.path());
    if (!S_ISREG(status.st_mode)) return std::nullopt;
    return File{std::move(opened), entry_of(std::string(path), status)};
}

UniqueFd Folder::create(std::string_view path) const {
    const Parent parent = parent_of(path, Missing::Create);
    UniqueFd made(
        ::openat(parent.descriptor(), parent.name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE));
    if (!made) fail_to("create", parent.path());
    return made;
}

std::vector<std::string> Folder::names() const {
    std::vector<std::string> names;
    if (!*this) return names;
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(::fdopendir(::openat(descriptor_.get(), ".", directory_flags)),
                                                     ::closedir);
    if (!stream) fail_to("list", path_);
    errno = 0;
    while (const dirent* entry = ::readdir(stream.get())) {
        const std::string_view name = entry->d_name;
        if (name != "." && name != "..") names.emplace_back(name);
        errno = 0;
    }
    if (errno != 0) fail_to("list", path_);
    std::sort(names.begin(), names.end());
    return names;
}

void Folder::collect(const std::string& prefix, std::vector<Entry>& entries) const {
    if (entries.size() > most_files || depth_of(prefix) > deepest_folder) {
        fail(Fault::TooLarge, "A directory holds at most {} files, in folders nested at most {} deep", most_files,
             deepest_folder);
    }
    for (const std::string& name : names()) {
        struct stat status {};
        if (::fstatat(descriptor_.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0 && errno != ENOENT) {
            fail_to("read", path_ / name);
        }
        if (S_ISDIR(status.st_mode)) child(name, Missing::Leave).collect(prefix + name + "/", entries);
        if (S_ISREG(status.st_mode)) entries.push_back(entry_of(prefix + name, status));
    }
}

std::vector<Entry> Folder::files() const {
    std::vector<Entry> entries;
    collect("", entries);
    std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) { return a.name < b.name; });
    return entries;
}

std::string Folder::link_target(std::string_view path) const {
    const Parent parent = parent_of(path, Missing::Leave);
    std::array<char, PATH_MAX> target{};
    const ssize_t size = ::readlinkat(parent.descriptor(), parent.name.c_str(), target.data(), target.size());
    return size > 0 ? std::string(target.data(), size) : std::string();
}

void Folder::point(std::string_view path, const std::string& target) const {
    const Parent parent = parent_of(path, Missing::Create);
    const std::string draft = "." + runtime::new_secret();
    if (::symlinkat(target.c_str(), parent.descriptor(), draft.c_str()) != 0 ||
        ::renameat(parent.descriptor(), draft.c_str(), parent.descriptor(), parent.name.c_str()) != 0) {
        fail_to("link", parent.path());
    }
}

bool Folder::link(std::string_view path, const Folder& other, std::string_view other_path) const {
    const Parent from = parent_of(path, Missing::Leave);
    const Parent to = other.parent_of(other_path, Missing::Create);
    return ::linkat(from.descriptor(), from.name.c_str(), to.descriptor(), to.name.c_str(), 0) == 0;
}

bool Folder::move(std::string_view path, const Folder& other, std::string_view other_path) const {
    const Parent from = parent_of(path, Missing::Leave);
    if (!from.folder) return false;
    const Parent to = other.parent_of(other_path, Missing::Create);
    if (::renameat(from.descriptor(), from.name.c_str(), to.descriptor(), to.name.c_str()) == 0) return true;
    if (errno != ENOENT && errno != ENOTEMPTY && errno != EEXIST) fail_to("write", to.path());
    return false;
}

bool Folder::remove(std::string_view path) const {
    const Parent parent = parent_of(path, Missing::Leave);
    if (::unlinkat(parent.descriptor(), parent.name.c_str(), 0) == 0) return true;
    if (errno != EISDIR) return false;
    const Folder inner = parent.folder.child(parent.name, Missing::Leave);
    for (const std::string& name : inner.names()) inner.remove(name);
    return ::unlinkat(parent.descriptor(), parent.name.c_str(), AT_REMOVEDIR) == 0;
}

void Folder::sync(std::string_view path) const {
    Folder folder = child(".", Missing::Leave);
    for (const std::string& part : parts_of(path)) {
        // Some network file systems have nothing to do for a directory, and say so with EINVAL.
        if (folder && ::fsync(folder.descriptor_.get()) != 0 && errno != EINVAL) fail_to("save", folder.path_);
        folder = folder.child(part, Missing::Leave);
    }
}

}  // namespace sluice::files

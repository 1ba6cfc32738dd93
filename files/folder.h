#pragma once

#include <cstdint>
#include <ctime>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/unique_fd.h"

namespace sluice::files {

/// A regular file, as a listing finds it.
struct Entry {
    /// Relative to the folder that was listed, with `/` between sub-folders.
    std::string name;
    std::uint64_t size = 0;
    std::timespec modified = {};
};

/// A regular file, open for reading.
struct File {
    UniqueFd descriptor;
    Entry entry;
};

/// An open directory whose contents nobody vouches for. No path that it is given leads out of it: a symbolic link is
/// never followed, and a path with an empty, `.` or `..` part is refused with Fault::Invalid.
/// Failures throw Fault::Conflict where a file and a folder want one name, and otherwise Fault::Execution.
class Folder {
public:
    /// A folder that does not exist. It reads as empty.
    Folder() = default;
    /// Follows links, so `path` must come from the operator.
    [[nodiscard]] static Folder at(const std::filesystem::path& path);

    explicit operator bool() const { return static_cast<bool>(descriptor_); }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// One that does not exist, if `path` is no directory.
    [[nodiscard]] Folder find(std::string_view path) const;
    /// Creates what is missing.
    Folder make(std::string_view path) const;  // NOLINT(*-use-nodiscard): often called only to create.
    /// Empty unless `path` is a regular file.
    [[nodiscard]] std::optional<File> open(std::string_view path) const;
    /// A new, empty file, open for writing.
    [[nodiscard]] UniqueFd create(std::string_view path) const;

    /// The names directly in it, of any type, sorted.
    [[nodiscard]] std::vector<std::string> names() const;
    /// The regular files at any depth, sorted by name. Throws Fault::TooLarge if there are too many.
    [[nodiscard]] std::vector<Entry> files() const;

    /// Where the symbolic link `path` points; empty if it is no link.
    [[nodiscard]] std::string link_target(std::string_view path) const;
    /// Makes `path` a symbolic link, replacing one that is there in a single step.
    void point(std::string_view path, const std::string& target) const;
    /// Gives a file a second name. False if the file system will not.
    [[nodiscard]] bool link(std::string_view path, const Folder& other, std::string_view other_path) const;
    /// Replaces a file that is there. False if `path` is gone, or a folder with contents is in the way.
    [[nodiscard]] bool move(std::string_view path, const Folder& other, std::string_view other_path) const;
    /// Removes a file, a link, or a folder with all that is in it, as far as it may. Returns whether it did.
    bool remove(std::string_view path) const;  // NOLINT(*-use-nodiscard): tidying up goes on regardless.
    /// Makes the entries along `path` survive a loss of power.
    void sync(std::string_view path) const;

private:
    struct Parent;
    enum class Missing { Leave, Create };

    Folder(UniqueFd descriptor, std::filesystem::path path);
    [[nodiscard]] Folder child(const std::string& name, Missing missing) const;
    [[nodiscard]] Parent parent_of(std::string_view path, Missing missing) const;
    void collect(const std::string& prefix, std::vector<Entry>& entries) const;

    UniqueFd descriptor_;
    std::filesystem::path path_;
};

/// Throws Fault::Invalid unless a Folder accepts the path.
void check_path(std::string_view path);

/// Throws the error that `errno` stands for.
[[noreturn]] void fail_to(std::string_view action, const std::filesystem::path& path);

}  // namespace sluice::files

#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <string_view>

namespace sluice::cli {

/// An open file or folder, which programs that Sluice starts do not inherit by accident.
class Descriptor {
public:
    /// `flags` are those of open(2). A new file is private to its owner. Throws Fault::Unavailable, naming the path.
    Descriptor(std::filesystem::path path, int flags);
    ~Descriptor();
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    [[nodiscard]] int number() const { return number_; }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// Takes an exclusive flock, which lasts until every process that shares this descriptor has closed it or died.
    /// False if someone else still holds it after `patience`.
    [[nodiscard]] bool lock(std::chrono::seconds patience) const;

    void write(std::string_view text) const;
    void sync() const;

private:
    std::filesystem::path path_;
    int number_;
};

/// Throws Fault::Unavailable: "cannot <action> <path>: <what errno says>".
[[noreturn]] void fail_with_errno(std::string_view action, const std::filesystem::path& path);

/// Polls until `done` holds. False if it still does not after `patience`.
[[nodiscard]] bool wait_until(const std::function<bool()>& done, std::chrono::seconds patience);

}  // namespace sluice::cli

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sluice::cli {

/// One callback.
struct Letter {
    std::string url, body;
    /// Once it is kept.
    std::filesystem::path file = {};
};

/// The callbacks that no server has acknowledged yet, one in each file. Only their owner can read them, because they
/// hold secrets. Any number of processes may share a spool.
class Spool {
public:
    /// By default, a folder in the user's home.
    explicit Spool(const std::optional<std::string>& folder);

    /// Sets its `file`, which outlasts a power cut once this returns. Throws std::system_error.
    void keep(Letter& letter) const;
    /// Oldest first.
    [[nodiscard]] std::vector<Letter> waiting() const;

    static void discard(const Letter& letter);
    /// Keeps it under a name by which it is not sent again, and returns that.
    static std::filesystem::path set_aside(const Letter& letter);

private:
    std::filesystem::path folder_;
};

}  // namespace sluice::cli

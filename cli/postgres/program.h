#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/postgres/descriptor.h"
#include "cli/postgres/installation.h"

namespace sluice::cli {

/// The name by which a Program knows its cluster's folder. The kernel follows it without looking at the folders
/// above, so it works for a user who may not pass through those, and it is always short enough for a socket.
inline constexpr std::string_view inherited_folder = "/proc/self/fd/3";

/// One running PostgreSQL program, in a session of its own, out of reach of the terminal's Ctrl-C.
///
/// It gets SIGINT, PostgreSQL's fast shutdown, when the *thread* that started it ends, so it does not outlive a
/// killed Sluice. Start, use and destroy it on one thread.
class Program {
public:
    /// The program and all its children share `folder`, and with it any lock on it. Their output is added to `log`.
    Program(const Installation& installation, std::string_view name, std::vector<std::string> arguments,
            const Descriptor& folder, std::filesystem::path log);
    /// Stops the program if it still runs, and waits for it.
    ~Program();
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    [[nodiscard]] pid_t id() const { return id_; }
    [[nodiscard]] bool has_ended();
    [[nodiscard]] bool has_succeeded() { return has_ended() && status_ == 0; }

    /// The end of what this program has logged, introduced so that it can follow an error message.
    [[nodiscard]] std::string last_words() const;

private:
    std::filesystem::path log_;
    std::uintmax_t log_start_ = 0;
    pid_t id_ = 0;
    std::optional<int> status_;
};

}  // namespace sluice::cli

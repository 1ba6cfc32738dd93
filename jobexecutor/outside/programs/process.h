#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>

namespace sluice::jobexecutor {

/// How long a program has between SIGTERM and SIGKILL.
inline constexpr std::chrono::seconds termination_grace(5);

/// A process that leads its own session and group, and need not be a child of this one. Unlike a bare pid, this never
/// comes to mean another process.
struct Process {
    pid_t pid = 0;
    /// The boot and the clock tick in which it started, as one word.
    std::string birth;

    [[nodiscard]] static Process of(pid_t pid);
    /// The running leader whose environment has this `NAME=value`.
    [[nodiscard]] static std::optional<Process> with_variable(const std::string& variable);

    [[nodiscard]] bool is_running() const;

    /// Also if only the leader has gone: the group is then recognised by `variable` in the environment of a member.
    [[nodiscard]] bool has_running_group(const std::string& variable) const;

    /// Sends its group SIGTERM, then SIGKILL if the grace passes, and returns once the group has ended or been killed.
    void end_group(const std::string& variable) const;
};

[[nodiscard]] bool group_is_running(pid_t group);

/// Asks `done` until it holds: often at first, then every 50 ms.
void poll_until(const std::function<bool()>& done);

/// The same, until `ask` gives a result.
template <typename Result>
Result poll_for(const std::function<std::optional<Result>()>& ask) {
    Result result;
    poll_until([&] {
        const std::optional<Result> given = ask();
        if (given) result = *given;
        return given.has_value();
    });
    return result;
}

}  // namespace sluice::jobexecutor

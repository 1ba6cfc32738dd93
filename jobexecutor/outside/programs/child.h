#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bpmn/value/time.h"

namespace sluice::jobexecutor {

struct Launch {
    /// The program, which is looked up in this process's PATH if it has no `/`, and its arguments.
    std::vector<std::string> arguments;
    /// The whole environment, as `NAME=value`.
    std::vector<std::string> environment;
    /// The files' paths are absolute. The program appends to `output`.
    std::filesystem::path folder, input, output;
    std::optional<Duration> timeout;
    /// Whether its errors go to `output` too, or nowhere.
    bool keeps_errors = true;
    /// A descriptor that stays open in it, so that a lock lasts until it ends; negative for none.
    int held = -1;
};

/// The programs that the operator lists: a name, and the program with its fixed leading arguments.
using Commands = std::map<std::string, std::vector<std::string>>;

/// Only PATH and LANG.
[[nodiscard]] std::vector<std::string> clean_environment();

/// The listed command with further arguments, in a clean environment. Throws Fault::Execution, saying
/// how to list it.
[[nodiscard]] Launch listed_launch(const Commands& commands, const std::string& name,
                                   const std::vector<std::string>& arguments, const std::string& node_id);

struct Ending {
    /// Empty unless the program exited by itself.
    std::optional<int> status;
    /// Such as `exited with status 3`.
    std::string description;
};

/// A program in a session of its own, which inherits no other descriptor, signal mask or ignored signal. It keeps
/// running when this object or this process goes.
class Child {
public:
    /// Throws Fault::Execution if the program cannot be started.
    explicit Child(Launch launch);

    [[nodiscard]] pid_t pid() const { return pid_; }

    /// Reaps the program if it has ended, and ends its group if it is overdue. Never waits, and never reaps another
    /// child of this process. Not to be called again once it has given the ending.
    [[nodiscard]] std::optional<Ending> poll();
    /// Kills its group at once. Only until `poll` has given the ending.
    void kill() const;

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] std::optional<Ending> reap() const;

    pid_t pid_ = 0;
    Clock::time_point started_ = Clock::now();
    std::optional<Duration> timeout_;
    /// Set when the timeout has passed and SIGTERM was sent.
    std::optional<Clock::time_point> kill_at_;
};

}  // namespace sluice::jobexecutor

#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "jobexecutor/outside/child.h"
#include "jobexecutor/outside/process.h"
#include "runtime/unique_fd.h"

namespace sluice::jobexecutor {

/// Past this, a program's log loses all but its end.
inline constexpr std::uintmax_t max_log_bytes = 16UL << 20;

/// The working directory of one attempt of a `command` step or `shell` task, and what Sluice must know of it after a
/// restart. Everything here throws Fault::Execution, naming the file.
class AttemptFolder {
public:
    enum class Mark {
        Running,  ///< From the program's start until its end has been dealt with.
        Succeeded,
        Cancelled,
    };
    enum class Lock {
        Submit,  ///< Held for the whole of a submission.
        Start,   ///< Held while the program is started, and while it is marked as cancelled.
    };
    /// What is owed to the program by whoever watches it.
    struct Terms {
        std::string node_id;
        bool calls_back = false;
        std::optional<Time> deadline;
    };
    /// Tells every other Sluice on this directory that the program is being watched. It goes when its holder dies.
    using Guard = std::shared_ptr<const UniqueFd>;
    struct Started {
        Child child;
        Guard guard;
    };

    /// Creates the folder, for its owner only, if it is not there. Its name does not give the token away.
    AttemptFolder(const std::filesystem::path& work_directory, std::string token);
    /// Those that exist. One in which no program was started has no token.
    [[nodiscard]] static std::vector<AttemptFolder> all_in(const std::filesystem::path& work_directory);

    [[nodiscard]] const std::string& token() const { return token_; }
    /// Since a file was last added or removed.
    [[nodiscard]] Duration age() const;
    /// Removes as much as it can.
    void remove() const;

    /// Waits for other threads and processes. The lock lasts as long as the result.
    [[nodiscard]] UniqueFd lock(Lock which) const;
    void set(Mark mark) const;
    [[nodiscard]] bool has(Mark mark) const;

    /// Starts `launch`, here unless it names a folder, with `input` on its standard input and the token in its
    /// environment. The deadline follows from its timeout.
    [[nodiscard]] Started start(Launch launch, const std::string& input, const Terms& terms) const;
    [[nodiscard]] Terms terms() const;
    /// The guard of a program that is marked as running; null if it is being watched.
    [[nodiscard]] Guard take_over() const;
    /// False once a later program has been started here.
    [[nodiscard]] static bool is_guarded_by(const Guard& guard);
    /// The program's end has been dealt with.
    void release(const Guard& guard) const;

    /// The program that was last started here, which may have ended.
    [[nodiscard]] std::optional<Process> program() const;
    /// Whether that program, or something that it started, still runs.
    [[nodiscard]] bool has_running_group() const;
    /// Ends them.
    void end_program() const;

    [[nodiscard]] std::uintmax_t output_size() const;
    /// The end of what the program wrote.
    [[nodiscard]] std::string output(std::uintmax_t most_bytes) const;
    void cap_output() const;
    /// How the program ended, the end of what it wrote, and where the rest is.
    [[nodiscard]] std::string describe_failure(const std::string& node_id, std::string_view how) const;

private:
    explicit AttemptFolder(std::filesystem::path path);
    void write(const char* name, const std::string& content) const;
    [[nodiscard]] std::string token_variable() const { return "SLUICE_ASYNC_TASK_ID=" + token_; }

    std::string token_;
    std::filesystem::path path_;
};

}  // namespace sluice::jobexecutor

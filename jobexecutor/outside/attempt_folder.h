#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "jobexecutor/outside/child.h"
#include "jobexecutor/outside/process.h"
#include "runtime/unique_fd.h"

namespace sluice::jobexecutor {

/// The working directory of one attempt of a `command` step, and what Sluice must know of it after a restart.
/// Everything here throws Fault::Execution, naming the file.
class AttemptFolder {
public:
    enum class Mark { Succeeded, Cancelled };
    enum class Lock {
        Submit,  ///< Held for the whole of a submission.
        Start,   ///< Held while the program is started, and while it is marked as cancelled.
    };

    /// Creates the folder, for its owner only, if it is not there. Its name does not give the token away.
    AttemptFolder(const std::filesystem::path& work_directory, std::string token);

    [[nodiscard]] const std::string& token() const { return token_; }

    /// Waits for other threads and processes. The lock lasts as long as the result.
    [[nodiscard]] UniqueFd lock(Lock which) const;
    void set(Mark mark) const;
    [[nodiscard]] bool has(Mark mark) const;

    /// Starts `launch` here, with `input` on its standard input and the token in its environment.
    [[nodiscard]] Child start(Launch launch, const std::string& input) const;
    /// The program that was last started here, which may have ended.
    [[nodiscard]] std::optional<Process> program() const;
    /// Ends that program and what it started, if they still run.
    void end_program() const;

    /// The end of what the program wrote, and where the rest is.
    [[nodiscard]] std::string describe_output() const;

private:
    void write(const char* name, const std::string& content) const;
    [[nodiscard]] std::string token_variable() const { return "SLUICE_ASYNC_TASK_ID=" + token_; }

    std::string token_;
    std::filesystem::path path_;
};

}  // namespace sluice::jobexecutor

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "jobexecutor/outside/executors.h"
#include "jobexecutor/outside/programs/attempt_folder.h"

/// Sluice's side of scripts/supervise.sh, which runs a step's program, here or in a Slurm job, and leaves its exit
/// status in the attempt's folder.
namespace sluice::jobexecutor {

/// A larger `result.json` fails its step: results of that size belong in files of their own.
inline constexpr std::uintmax_t max_result_bytes = 4UL << 20;

/// The bash script. Its working directory must be the attempt's folder.
[[nodiscard]] std::string_view supervisor_script();

/// What the supervisor is to run. Paths are those of the machine that runs it.
struct Order {
    std::string directory;
    /// The program and its arguments, and variables as `NAME=value`.
    std::vector<std::string> arguments, environment;
    /// For its standard input.
    std::string input;
    AttemptFolder::Terms terms;
};

/// The order for a step, but for its program. It runs in `folder`, the attempt's folder as the program sees it.
[[nodiscard]] Order order_for(const runtime::Work& work, const std::string& callback_url,
                              const std::filesystem::path& folder);

/// Also forgets how an earlier program ended. The supervisor runs the order only if the folder is marked as queued.
void write_order(const AttemptFolder& folder, const Order& order);

/// Empty until the program has ended, and if the supervisor was killed with it.
[[nodiscard]] std::optional<int> exit_status(const AttemptFolder& folder);
/// Such as `exited with status 3`.
[[nodiscard]] std::string describe_exit(int status);

/// The outcome of a program that exited with 0: a success with its `result.json`, or a failure if that is unusable.
[[nodiscard]] runtime::Callback success_of(const AttemptFolder& folder);
/// A failure with this sentence and the end of the log.
[[nodiscard]] runtime::Callback failure_of(const AttemptFolder& folder, std::string_view sentence);

/// Tells the engine, unless the step was cancelled or has gone. Throws only Fault::Unavailable, after which it must be
/// called again, or the step would wait for ever.
void deliver(const EngineLink& engine, const AttemptFolder& folder, const runtime::Callback& callback);

}  // namespace sluice::jobexecutor

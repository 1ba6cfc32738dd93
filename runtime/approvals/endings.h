#pragma once

#include <string_view>

#include "runtime/interpreter/run.h"

/// Cutting an instance short, and telling the outside so that it can roll back.
namespace sluice::runtime {

inline constexpr std::string_view end_callback_handler = "sluice-end-callback";

inline constexpr std::size_t longest_reason = 2000;

/// The instance whose root it is, which must be running.
inline const Execution& outermost(const Run& run) { return *run.root.executions.find(run.root.id); }

/// Ends the outermost instance as REJECTED or TERMINATED.
void cut_short(Run& run, std::string_view outcome, const Text& reason);
/// Logs who is affected, and cuts it short as TERMINATED: in the name of the command's user, or of nobody.
void terminate(Run& run, const Execution& at, const Text& reason);
void terminate_by_rule(Run& run, const Execution& at, const std::string& reason);

/// For an instance that is about to be cut short: writes the outbox job for its `sluice:endCallback`, if it has one.
void order_end_callback(Run& run, const Execution& instance, const Text& reason);
/// Runs that job.
void send_end_callback(Command& command, const Job& job);

}  // namespace sluice::runtime

#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/interpreter/run.h"

/// Writing flow_log.
namespace sluice::runtime {

namespace actions {
inline constexpr std::string_view approve = "APPROVE";
inline constexpr std::string_view reject = "REJECT";
inline constexpr std::string_view accept = "ACCEPT";
inline constexpr std::string_view fallback = "FALLBACK";
inline constexpr std::string_view add_signer = "ADD_SIGNER";
inline constexpr std::string_view remove_signer = "REMOVE_SIGNER";
inline constexpr std::string_view transfer = "TRANSFER";
/// Its targets are the delegate and then the delegator.
inline constexpr std::string_view delegate = "DELEGATE";
inline constexpr std::string_view reclaim = "RECLAIM";
inline constexpr std::string_view send_back = "RETURN";
inline constexpr std::string_view take_back = "TAKE_BACK";
inline constexpr std::string_view withdraw = "WITHDRAW";
inline constexpr std::string_view resubmit = "RESUBMIT";
inline constexpr std::string_view copy = "COPY";
inline constexpr std::string_view nudge = "NUDGE";
inline constexpr std::string_view remind = "REMIND";
inline constexpr std::string_view escalate = "ESCALATE";
inline constexpr std::string_view alert = "ALERT";
inline constexpr std::string_view skip = "SKIP";
inline constexpr std::string_view timeout = "TIMEOUT";
inline constexpr std::string_view suspend = "SUSPEND";
inline constexpr std::string_view resume = "RESUME";
inline constexpr std::string_view terminate = "TERMINATE";
/// An operator's repairs, in a process that has approvals.
inline constexpr std::string_view move = "MOVE";
inline constexpr std::string_view cancel = "CANCEL";
}  // namespace actions

/// Statuses of tasks, nodes and instances. Those of endings also begin their delete reasons.
namespace outcomes {
inline constexpr std::string_view approved = "APPROVED";
inline constexpr std::string_view rejected = "REJECTED";
inline constexpr std::string_view overdue = "OVERDUE";
inline constexpr std::string_view resubmitted = "RESUBMITTED";
inline constexpr std::string_view skipped = "SKIPPED";
inline constexpr std::string_view timeout = "TIMEOUT";
inline constexpr std::string_view terminated = "TERMINATED";

/// The one that a delete reason begins with; empty if there is none.
[[nodiscard]] std::string_view in(const Text& reason);
}  // namespace outcomes

using People = std::vector<std::string>;

/// Each adds an entry in the name of the command's user.
LogEntry& write_log(Run& run, const Execution& at, std::string_view action, Text comment, People targets = {});
LogEntry& write_log(Run& run, const Task& task, std::string_view action, Text comment, People targets = {});

}  // namespace sluice::runtime

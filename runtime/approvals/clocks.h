#pragma once

#include <string_view>

#include "bpmn/schedule/calendar.h"
#include "runtime/interpreter/run.h"

/// The timer jobs of approvals, and the calendars that they count by.
namespace sluice::runtime {

namespace handlers {
inline constexpr std::string_view sla_level = "sluice-sla";
inline constexpr std::string_view join_timeout = "sluice-join-timeout";
inline constexpr std::string_view lapse = "sluice-delegation-lapse";
}  // namespace handlers

/// Throws Fault::Invalid if the operator has no calendar of the name that the node gives.
[[nodiscard]] const bpmn::Calendar& calendar_of(const Run& run, const Node& node);

/// The execution holds the job, which is about the node.
void set_clock(Run& run, const Execution& execution, const Node& node, std::string_view handler, Time due,
               std::string configuration);
/// Removes the execution's jobs with that handler: all of them, or those about one node.
void stop_clocks(Run& run, const Execution& execution, std::string_view handler, const Node* node = nullptr);

/// Gives the instance's SLAs and join timeouts back the working time that has passed since that moment.
void make_up_for_pause(Run& run, const Execution& instance, Time since);

}  // namespace sluice::runtime

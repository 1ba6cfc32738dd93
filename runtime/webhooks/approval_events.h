#pragma once

#include <string_view>
#include <vector>

#include "runtime/webhooks/events.h"

/// The entries of flow_log as events.
namespace sluice::runtime {

/// Such as `approval.add-signer` for ADD_SIGNER. Empty for an action that is none of the log's.
[[nodiscard]] std::string_view event_type_of(std::string_view action);
[[nodiscard]] std::vector<std::string_view> approval_event_types();

/// What the running command has written to the root's log.
[[nodiscard]] std::vector<EngineEvent> approval_events_of(const Root& root);

}  // namespace sluice::runtime

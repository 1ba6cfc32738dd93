#pragma once

#include <cstdint>

#include "api/router.h"
#include "runtime/commands/repairs.h"

namespace sluice::api {

/// With the body's `reason`.
[[nodiscard]] runtime::Repairer repairer_of(const Call& call, const Body& body);
/// With the parameter `reason`, for a call whose body has no room for one.
[[nodiscard]] runtime::Repairer repairer_of(const Call& call);

/// With the body's `variables`.
[[nodiscard]] runtime::Repair repair_of(const Body& body, std::string_view action, std::string node_id = {});

/// The repair of single dead letters and variables, the groups of dead letters, and the log.
void add_repairs(Router& router);
void add_bulk_repairs(Router& router);

/// The filter that `given` has the members of, within the call's tenant.
[[nodiscard]] runtime::store::DeadLetterFilter dead_letter_filter(const Call& call,
                                                                  const std::function<Text(std::string_view)>& given);

}  // namespace sluice::api

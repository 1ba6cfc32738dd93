#pragma once

#include <string>

#include "runtime/ids.h"
#include "runtime/store/database.h"

namespace sluice::runtime::store {

/// An instance's wish to be the only running one of its definition key and tenant with this business key.
struct KeyClaim {
    std::string business_key, definition_key, tenant;
    Id instance_id;
};

/// Another such instance; empty if there is none.
[[nodiscard]] Id rival_of(Database& database, const KeyClaim& claim);
/// Makes its command run again if there is a rival by the time of the commit.
[[nodiscard]] Query require_no_rival(const KeyClaim& claim);

}  // namespace sluice::runtime::store

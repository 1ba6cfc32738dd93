#pragma once

#include "api/router.h"

namespace sluice::api {

/// The rules of all of `/api/v1` for designers, for participants, and for users who are bound to a tenant.
void add_access_rules(Router& router);

}  // namespace sluice::api

#pragma once

#include "api/router.h"

namespace sluice::api {

/// `me`, `privileges` and `tokens`.
void add_rights(Router& router);

}  // namespace sluice::api

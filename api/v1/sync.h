#pragma once

#include "api/router.h"

namespace sluice::api {

/// `directory/sync`, which takes a company's users and groups.
void add_sync(Router& router);

}  // namespace sluice::api

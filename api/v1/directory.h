#pragma once

#include "api/router.h"

namespace sluice::api {

/// The lists of users and groups for administrators.
void add_directory(Router& router);

}  // namespace sluice::api

#pragma once

#include "api/router.h"

namespace sluice::api {

/// What a designer asks about a file before deploying it: `POST checks` and `POST layouts`. Neither stores anything.
void add_checks(Router& router);

}  // namespace sluice::api

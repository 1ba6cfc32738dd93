#pragma once

#include "api/router.h"

namespace sluice::api {

/// The lists of runs, attempts and dead letters, and the parameters of runs and their nodes.
void add_runs(Router& router);

}  // namespace sluice::api

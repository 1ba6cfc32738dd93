#pragma once

#include "api/router.h"

namespace sluice::api {

/// The lists of runs, attempts and dead letters, and the parameters of runs and their nodes.
void add_runs(Router& router);

/// A parameter that is a whole number from 0 to `most`. Throws Fault::Invalid.
[[nodiscard]] int count_in(const Call& call, std::string_view name, int otherwise, int most);

}  // namespace sluice::api

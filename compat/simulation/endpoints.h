#pragma once

#include <string>

#include "api/router.h"

namespace sluice::simulation {

/// The endpoints that simulation frontends and solvers call, under `prefix`.
[[nodiscard]] api::Surface process_endpoints(std::string prefix);

}  // namespace sluice::simulation

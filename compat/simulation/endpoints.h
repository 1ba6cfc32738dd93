#pragma once

#include <string>

#include "api/router.h"
#include "files/settings.h"

namespace sluice::simulation {

/// The endpoints that simulation frontends and solvers call, under `prefix`.
[[nodiscard]] api::Surface process_endpoints(std::string prefix, const files::FileSettings& files);

}  // namespace sluice::simulation

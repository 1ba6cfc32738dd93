#pragma once

#include <string>

#include "api/router.h"
#include "files/settings.h"

namespace sluice::api {

/// Adds `local-steps`, by which a workstation takes its user's `localApp` steps, to Sluice's own API. The settings must
/// outlive the router's use.
void add_local_steps(Router& router, const files::FileSettings& settings, const std::string& callback_url);

}  // namespace sluice::api

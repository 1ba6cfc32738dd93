#pragma once

#include "api/router.h"

namespace sluice::api {

/// `templates`, and the JSON Schemas of what they take.
void add_templates(Router& router);

}  // namespace sluice::api

#pragma once

#include "api/router.h"

namespace sluice::api {

/// Admits those who have a part in the instance that the path names. Someone else's instance is refused just like one
/// that does not exist.
void takes_part(const Call& call);

}  // namespace sluice::api

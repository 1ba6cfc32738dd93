#pragma once

#include "api/router.h"

namespace sluice::api {

/// Calls `serve`. A POST with an `Idempotency-Key` header is served at most once for that key and user, and a repeat
/// gets the first answer. `serve` may then be called several times, as the body of a command may.
Response serve_once(const Call& call, const Endpoint& serve);

}  // namespace sluice::api

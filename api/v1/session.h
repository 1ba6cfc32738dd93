#pragma once

#include "api/accounts/sessions.h"
#include "api/router.h"

namespace sluice::api {

/// Signing a browser in and out, and telling it when to look again. With `secure`, the cookie is for HTTPS only.
void add_session(Router& router, Sessions& sessions, bool secure);

}  // namespace sluice::api

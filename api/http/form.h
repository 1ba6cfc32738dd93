#pragma once

#include "api/http/message.h"

namespace sluice::api {

/// Turns a `multipart/form-data` body into parts, or a URL-encoded one into parameters. Leaves any other as it is.
/// Throws Refusal if the form is malformed or has too many members.
void read_form(Request& request);

}  // namespace sluice::api

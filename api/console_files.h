#pragma once

#include <optional>

#include "api/http/message.h"

namespace sluice::api {

/// The console's page or one of its assets, for a request whose path belongs to no API. Empty if it is neither.
[[nodiscard]] std::optional<Response> serve_console(const Request& request);

}  // namespace sluice::api

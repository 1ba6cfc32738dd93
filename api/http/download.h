#pragma once

#include <string_view>

#include "api/http/message.h"
#include "runtime/unique_fd.h"

namespace sluice::api {

/// An answer that streams a regular file, or the part of it that the request's `Range` names. A browser saves it as
/// `name`, and never shows it as a page.
[[nodiscard]] Response download(const Request& request, UniqueFd file, std::string_view name,
                                std::string_view content_type = "application/octet-stream");

}  // namespace sluice::api

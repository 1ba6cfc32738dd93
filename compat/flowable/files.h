#pragma once

#include <string>
#include <string_view>

#include "api/http/message.h"

namespace sluice::flowable {

/// By the ending of a file's name.
[[nodiscard]] std::string media_type(std::string_view name);

/// An uploaded XML or SVG file could hold a script. Served this way, it cannot run as a page of this server.
[[nodiscard]] api::Response file_response(std::string_view name, std::string content);

}  // namespace sluice::flowable

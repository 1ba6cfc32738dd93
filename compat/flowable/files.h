#pragma once

#include <string>
#include <string_view>

#include "api/router.h"

namespace sluice::flowable {

/// The first file of a multipart request. Throws Fault::Invalid if there is none.
[[nodiscard]] api::Part& uploaded_file(const api::Call& call);

/// By the ending of a file's name.
[[nodiscard]] std::string media_type(std::string_view name);

/// An uploaded XML or SVG file could hold a script. Served this way, it cannot run as a page of this server.
[[nodiscard]] api::Response download(std::string type, std::string content);
/// The same, with the type that goes with the name.
[[nodiscard]] api::Response file_response(std::string_view name, std::string content);

}  // namespace sluice::flowable

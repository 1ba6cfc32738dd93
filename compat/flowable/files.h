#pragma once

#include <string>
#include <string_view>

#include "api/router.h"

namespace sluice::flowable {

/// The first file of a multipart request. Throws Fault::Invalid if there is none.
[[nodiscard]] api::Part& uploaded_file(const api::Call& call);

/// By the ending of a file's name.
[[nodiscard]] std::string media_type(std::string_view name);

/// With the type that goes with the name. The front door keeps it from running as a page.
[[nodiscard]] api::Response file_response(std::string_view name, std::string content);

}  // namespace sluice::flowable

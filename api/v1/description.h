#pragma once

#include <string>

namespace sluice::api {

/// The OpenAPI document: documents/openapi.json with the paths and components of each file in documents/openapi/,
/// whose name becomes the tag of its operations.
[[nodiscard]] std::string openapi_description();

}  // namespace sluice::api

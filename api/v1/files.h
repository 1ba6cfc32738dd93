#pragma once

#include <string>

#include "api/router.h"
#include "files/place.h"
#include "files/settings.h"

namespace sluice::api {

/// Adds the files and the log of a node to Sluice's own API. The settings must outlive the router's use.
void add_files(Router& router, const files::FileSettings& settings);

/// Whether the request is for one of those endpoints that read their body as a stream.
[[nodiscard]] bool is_upload(const Request& request);

/// The JSON array of `{name, size, source}` that a node will get as its input.
[[nodiscard]] std::string preview_inputs(runtime::Engine& engine, const files::FileSettings& settings,
                                         const files::Address& address);

}  // namespace sluice::api

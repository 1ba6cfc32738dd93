#pragma once

#include "api/router.h"

/// Files that users upload and download.
namespace sluice::flowable {

/// The first file of a multipart request. Throws Fault::Invalid if there is none.
[[nodiscard]] api::Part& uploaded_file(const api::Call& call);

/// Serves a user's file so that a script in it cannot run as a page of this server.
[[nodiscard]] api::Response download(std::string media_type, std::string content);

}  // namespace sluice::flowable

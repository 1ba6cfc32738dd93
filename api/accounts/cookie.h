#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "api/http/message.h"

/// How a browser carries a session: a cookie that scripts cannot read, and a token that other sites cannot know.
namespace sluice::api {

inline constexpr std::chrono::hours session_lifetime{12};
inline constexpr std::string_view csrf_header = "Sluice-CSRF-Token";

/// The secret in the request's cookie. Empty if there is none, or if an `Authorization` header takes its place.
[[nodiscard]] std::string session_secret(const Request& request);

/// The value of `Set-Cookie`. With an empty secret it removes the cookie.
[[nodiscard]] std::string session_cookie(std::string_view secret, bool secure);

[[nodiscard]] std::string csrf_token(std::string_view secret);

/// Throws Fault::Forbidden if the request could change something, and lacks the session's token.
void require_csrf_token(const Request& request, std::string_view secret);

}  // namespace sluice::api

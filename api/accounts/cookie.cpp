#include "api/accounts/cookie.h"

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "runtime/ids.h"

namespace sluice::api {
namespace {

constexpr std::string_view prefix = "sluice_session=";

}  // namespace

std::string session_secret(const Request& request) {
    if (!request.header("Authorization").empty()) return {};
    for (const std::string& cookie : split(request.header("Cookie"), ';')) {
        if (cookie.starts_with(prefix)) return cookie.substr(prefix.size());
    }
    return {};
}

std::string session_cookie(std::string_view secret, bool secure) {
    const auto seconds = secret.empty() ? 0 : std::chrono::seconds(session_lifetime).count();
    return fmt::format("{}{}; Path=/; Max-Age={}; HttpOnly; SameSite=Strict{}", prefix, secret, seconds,
                       secure ? "; Secure" : "");
}

std::string csrf_token(std::string_view secret) { return runtime::digest(fmt::format("csrf {}", secret)); }

void require_csrf_token(const Request& request, std::string_view secret) {
    if (request.method == "GET" || request.method == "HEAD") return;
    // Comparing digests takes no longer for a guess that is nearly right.
    if (runtime::digest(request.header(csrf_header)) == runtime::digest(csrf_token(secret))) return;
    fail(Fault::Forbidden, "A session needs the csrfToken of /api/v1/me in the header {}.", csrf_header);
}

}  // namespace sluice::api

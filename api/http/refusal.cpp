#include "api/http/refusal.h"

#include <fmt/core.h>

#include "bpmn/value/json_writer.h"

namespace sluice::api {

Refusal Refusal::malformed(const std::string& cause) { return {400, "Bad request", cause}; }

Refusal Refusal::stalled(long long milliseconds) {
    return {408, "Request timeout", fmt::format("The request's body stalled for more than {} ms", milliseconds)};
}

Refusal Refusal::too_large(std::size_t limit, const char* unit) {
    return {413, "Content too large", fmt::format("The request's body is over the limit of {} {}", limit, unit)};
}

Refusal Refusal::unsupported(const std::string& cause) { return {415, "Unsupported media type", cause}; }

Refusal Refusal::head_too_large(std::size_t limit) {
    return {431, "Request header fields too large",
            fmt::format("The request line and headers are over the limit of {} bytes", limit)};
}

Refusal Refusal::internal(const std::string& cause) { return {500, "Internal server error", cause}; }

Refusal Refusal::busy(std::size_t limit, const char* what) {
    return {503, "Service unavailable",
            fmt::format("The limit of {} {} is reached; this request was not run", limit, what)};
}

std::string Refusal::response() const {
    const std::string body =
        JsonWriter().begin_object().field("message", title_).field("exception", what()).end_object().take();
    return fmt::format(
        "HTTP/1.1 {} {}\r\nConnection: close\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n{}",
        status_, title_, body.size(), body);
}

}  // namespace sluice::api

#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "api/http/server.h"

namespace sluice::api {

/// What a request's head says about its body and its connection.
struct Framing {
    /// Unless `chunked`.
    std::size_t length = 0;
    bool chunked = false;
    bool upload = false;
    bool keep_alive = true;
    /// The head as cpp-httplib is to see it: only what it needs to decode the body and to write the answer. Depending
    /// on its version it would otherwise match the path against a regular expression, refuse a long line, a second `?`
    /// or Java's default `Accept`, decode `%` in headers, cut the answer to a `Range`, and ignore the body of a DELETE.
    std::string screened_head;

    [[nodiscard]] bool has_body() const { return chunked || length > 0; }
};

/// Fills in the request's method, path, query parameters and headers. Throws Refusal if the head is malformed, leaves
/// the end of the body in doubt, or announces too long a body.
[[nodiscard]] Framing read_head(std::string_view head, const ServerLimits& limits, Request& request);

}  // namespace sluice::api

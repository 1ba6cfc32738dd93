#include "api/http/head.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <utility>

#include "api/http/refusal.h"
#include "api/http/scan.h"
#include "bpmn/value/text.h"

namespace sluice::api {
namespace {

constexpr std::size_t usual_header_count = 12;

std::string_view take_line(std::string_view& text) {
    std::string_view line = take_until(text, '\n');
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (line.find('\r') != std::string_view::npos || line.find('\0') != std::string_view::npos) {
        throw Refusal::malformed("A line of the request's head holds a CR or NUL");
    }
    return line;
}

bool is_word(std::string_view text) {
    return !text.empty() && std::all_of(text.begin(), text.end(), [](char c) { return c > ' ' && c <= '~'; });
}

/// Returns whether the version is HTTP/1.1.
bool read_request_line(std::string_view line, Request& request) {
    request.method = take_until(line, ' ');
    std::string_view target = take_until(line, ' ');
    if (!is_word(request.method) || target.empty() || (line != "HTTP/1.1" && line != "HTTP/1.0")) {
        throw Refusal::malformed("Expected a request line such as 'GET /path HTTP/1.1', with no space in the path");
    }
    std::string_view path = take_until(target, '?');
    if (path.starts_with("http://") || path.starts_with("https://")) {
        const std::size_t slash = path.find('/', path.find("//") + 2);
        path = slash == std::string_view::npos ? "/" : path.substr(slash);
    }
    request.path = path;
    append_fields(target, request.parameters);
    return line == "HTTP/1.1";
}

void read_headers(std::string_view lines, Request& request) {
    request.headers.reserve(usual_header_count);
    for (std::string_view line = take_line(lines); !line.empty(); line = take_line(lines)) {
        const std::size_t colon = line.find(':');
        if (colon == std::string_view::npos || !is_word(line.substr(0, colon))) {
            throw Refusal::malformed("Expected each header as 'Name: value' on one line");
        }
        request.headers.emplace_back(line.substr(0, colon), trim(line.substr(colon + 1)));
    }
}

bool lists(std::string_view words, std::string_view word) {
    while (!words.empty()) {
        if (same_word(trim(take_until(words, ',')), word)) return true;
    }
    return false;
}

std::size_t read_length(std::string_view text, std::size_t limit) {
    std::size_t length = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), length);
    if (text.empty() || end != text.data() + text.size()) throw Refusal::malformed("Content-Length is not a number");
    if (error != std::errc() || length > limit) throw Refusal::too_large(limit, "bytes");
    return length;
}

/// A proxy in front must not be able to see the body end anywhere else, so every ambiguity is refused.
void find_body_end(const Request& request, std::size_t limit, Framing& framing) {
    bool stated = false;
    for (const auto& [name, value] : request.headers) {
        if (same_word(name, "Content-Length")) {
            framing.length = read_length(value, limit);
        } else if (same_word(name, "Transfer-Encoding")) {
            if (!same_word(value, "chunked")) throw Refusal::malformed("The only Transfer-Encoding is 'chunked'");
            framing.chunked = true;
        } else {
            continue;
        }
        if (std::exchange(stated, true)) {
            throw Refusal::malformed("Expected at most one Content-Length or Transfer-Encoding");
        }
    }
}

void describe_body(const Request& request, Framing& framing) {
    if (request.method == "HEAD") throw Refusal::malformed("A HEAD request has no body");
    std::string& head = framing.screened_head;
    head += framing.chunked ? "Transfer-Encoding: chunked\r\n" : fmt::format("Content-Length: {}\r\n", framing.length);

    const std::string_view encoding = request.header("Content-Encoding");
    if (encoding.empty() || same_word(encoding, "identity")) return;
    if (!same_word(encoding, "gzip") && !same_word(encoding, "deflate")) {
        throw Refusal::unsupported("Expected a Content-Encoding of 'gzip' or 'deflate', or none");
    }
    head += fmt::format("Content-Encoding: {}\r\n", to_lower(encoding));
}

}  // namespace

Framing read_head(std::string_view head, const ServerLimits& limits, Request& request) {
    const bool modern = read_request_line(take_line(head), request);
    read_headers(head, request);

    Framing framing;
    const std::string_view connection = request.header("Connection");
    framing.keep_alive = modern ? !lists(connection, "close") : lists(connection, "keep-alive");
    framing.upload = limits.is_upload && limits.is_upload(request);
    find_body_end(request, framing.upload ? std::numeric_limits<std::size_t>::max() : limits.body_bytes, framing);
    if (framing.has_body()) {
        framing.screened_head = "POST / HTTP/1.1\r\n";
        describe_body(request, framing);
        if (modern && same_word(request.header("Expect"), "100-continue")) {
            framing.screened_head += "Expect: 100-continue\r\n";
        }
    } else {
        framing.screened_head = request.method == "HEAD" ? "HEAD / HTTP/1.1\r\n" : "GET / HTTP/1.1\r\n";
    }
    framing.screened_head += "\r\n";
    return framing;
}

}  // namespace sluice::api

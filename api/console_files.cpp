#include "api/console_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "bpmn/embedded.h"
#include "runtime/ids.h"

namespace sluice::api {
namespace {

/// The first segments of the console's URLs, as in console/src/shell/areas.ts.
constexpr std::array<std::string_view, 7> areas{"", "definitions", "instances", "repair", "inbox", "modeler", "admin"};

const embedded::Files& files() {
    static const embedded::Files all = embedded::console();
    return all;
}

std::string type_of(std::string_view name) {
    static const std::map<std::string_view, std::string_view> types{{"js", "text/javascript; charset=utf-8"},
                                                                    {"css", "text/css; charset=utf-8"},
                                                                    {"svg", "image/svg+xml"},
                                                                    {"woff2", "font/woff2"},
                                                                    {"woff", "font/woff"},
                                                                    {"ttf", "font/ttf"}};
    const auto found = types.find(name.substr(name.rfind('.') + 1));
    return std::string(found == types.end() ? "application/octet-stream" : found->second);
}

/// An asset's name has a hash of its content, so a browser need never ask for it twice.
std::optional<Response> asset(const Request& request) {
    const std::string name = request.path.substr(1);
    const bool compressed = request.header("Accept-Encoding").find("gzip") != std::string_view::npos;
    const auto found = files().find(compressed ? name + ".gz" : name);
    if (found == files().end()) return std::nullopt;
    Response response{200,
                      type_of(name),
                      std::string(found->second),
                      {{"Cache-Control", "public, max-age=31536000, immutable"}, {"Vary", "Accept-Encoding"}}};
    if (compressed) response.headers.emplace_back("Content-Encoding", "gzip");
    return response;
}

Response page(int status) {
    const std::string nonce = runtime::new_secret();
    const auto filled = [&](std::string_view name) {
        return fmt::format(fmt::runtime(files().at(name)), fmt::arg("nonce", nonce));
    };
    return {status,
            "text/html; charset=utf-8",
            filled("index.html"),
            {{"Content-Security-Policy", filled("policy.txt")},
             {"Cache-Control", "no-store"},
             {"Referrer-Policy", "same-origin"},
             {"X-Frame-Options", "DENY"}}};
}

}  // namespace

std::optional<Response> serve_console(const Request& request) {
    const std::string_view path = request.path;
    if ((request.method != "GET" && request.method != "HEAD") || !path.starts_with('/')) return std::nullopt;
    const std::string_view first = path.substr(1, path.find('/', 1) - 1);
    if (first == "assets") return asset(request);
    if (std::find(areas.begin(), areas.end(), first) != areas.end()) return page(200);
    // A person who mistyped is shown the way back, while a program keeps getting an error that it can parse.
    if (request.header("Accept").starts_with("text/html")) return page(404);
    return std::nullopt;
}

}  // namespace sluice::api

#include "api/idempotency.h"

#include <nlohmann/json.hpp>

#include "runtime/engine/keyed_request.h"

namespace sluice::api {
namespace {

using runtime::KeyedRequest;

constexpr std::size_t longest_key = 255;

/// With its length, so that no two lists of texts read the same.
std::string sized(std::string_view text) { return fmt::format("{}:{}", text.size(), text); }

/// A multipart body counts by its parts, since a client picks a new boundary each time.
std::string content_of(const Request& request) {
    std::string content = sized(request.path) + sized(request.body) + std::to_string(request.parameters.size()) + " ";
    for (const auto& [name, value] : request.parameters) content += sized(name) + sized(value);
    for (const Part& part : request.parts) content += sized(part.name) + sized(part.file_name) + sized(part.content);
    return content;
}

/// A line of JSON, then the body.
KeyedRequest::Answer record(const Call& call, const Endpoint& serve) {
    try {
        const Response response = serve(call);
        const Json head{{"status", response.status}, {"type", response.content_type}, {"headers", response.headers}};
        return {to_text(head) + "\n" + response.body, response.status >= 400};
    } catch (const Error& error) {
        // This asks the client to try again, so it must not become the answer.
        if (error.fault() == Fault::Unavailable) throw;
        return {to_text(Json{{"fault", error.fault()}}) + "\n" + error.what(), true};
    }
}

Response play(const KeyedRequest::Answer& answer) {
    const std::size_t line_end = answer.bytes.find('\n');
    const Json head = parse_json(std::string_view(answer.bytes).substr(0, line_end));
    std::string body = answer.bytes.substr(line_end + 1);
    if (head.contains("fault")) throw Error(head["fault"].get<Fault>(), body);
    Response response{head["status"], head["type"], std::move(body), head["headers"].get<Pairs>()};
    if (answer.repeated) response.headers.emplace_back("Idempotent-Replayed", "true");
    return response;
}

}  // namespace

Response serve_once(const Call& call, const Endpoint& serve) {
    const std::string_view key = call.request.method == "POST" ? call.request.header("Idempotency-Key") : "";
    if (key.empty()) return serve(call);
    if (key.size() > longest_key) fail(Fault::Invalid, "An Idempotency-Key has at most {} bytes", longest_key);

    // An endpoint may take the request apart.
    const Request original = call.request;
    const std::string content = content_of(original);
    // Those who do not sign in are told apart by the secret in their request.
    const std::string owner =
        sized(call.account ? call.account->id : content) + sized(original.header("Sluice-On-Behalf-Of"));
    KeyedRequest request(call.engine, owner + std::string(key), content);
    return play(request.answer([&] {
        call.request = original;
        return record(call, serve);
    }));
}

}  // namespace sluice::api

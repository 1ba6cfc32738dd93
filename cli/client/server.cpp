#include "cli/client/server.h"

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <system_error>

#include "bpmn/error.h"
#include "bpmn/load/xml.h"
#include "cli/client/terminal.h"
#include "cli/files.h"

namespace sluice::cli {
namespace {

constexpr std::chrono::seconds longest_silence{120};
constexpr std::chrono::minutes longest_call{30};
constexpr std::size_t longest_page_excerpt = 200;

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

}  // namespace

Server::Server(const Arguments& arguments)
    : address_(arguments.find("--url").value_or("http://127.0.0.1:8080")),
      user_(arguments.find("--user").value_or("admin")),
      password_(variable("SLUICE_PASSWORD")),
      token_(variable("SLUICE_TOKEN")) {
    while (address_.ends_with('/')) address_.pop_back();
    try {
        static_cast<void>(jobexecutor::Url(address_));
    } catch (const Error& error) {
        throw Failure{exits::usage, fmt::format("--url or SLUICE_URL: {}", error.what())};
    }
}

runtime::HttpResponse Server::send(runtime::HttpRequest request) {
    const jobexecutor::Url url(address_ + request.url);
    if (!token_.empty()) {
        request.headers.emplace_back("Authorization", "Bearer " + token_);
    } else if (!password_.empty()) {
        curl_url_set(url.handle(), CURLUPART_USER, encoded(user_).c_str(), 0);
        curl_url_set(url.handle(), CURLUPART_PASSWORD, encoded(password_).c_str(), 0);
    }
    request.timeout = longest_silence;
    try {
        return session_.exchange(url, request, std::chrono::steady_clock::now() + longest_call).response;
    } catch (const Error& error) {
        throw Failure{exits::unreachable, fmt::format("{}. Check --url or SLUICE_URL.", error.what())};
    }
}

Json Server::call(runtime::HttpRequest request) {
    const runtime::HttpResponse response = send(std::move(request));
    if (response.status >= 300 || (!response.body.empty() && !Json::accept(response.body))) refuse(response);
    return response.body.empty() ? Json() : parse_json(response.body);
}

Json Server::get(const std::string& path) { return call({"GET", path}); }

Json Server::post(const std::string& path, const Json& body) {
    return call({"POST", path, {}, {{"Content-Type", "application/json"}}, to_text(body)});
}

void Server::refuse(const runtime::HttpResponse& response) {
    const Json problem = Json::accept(response.body) ? parse_json(response.body) : Json();
    // Sluice's own API and Flowable's name the cause differently.
    std::string cause = text_in(problem, "detail") + text_in(problem, "exception");
    if (cause.empty()) cause = "The answer is not Sluice's: " + one_line(response.body, longest_page_excerpt);
    if (response.status == 401) cause += ". Set SLUICE_USER and SLUICE_PASSWORD, or SLUICE_TOKEN";
    const bool is_away = response.status >= 502 && response.status <= 504;
    throw Failure{is_away ? exits::unreachable : exits::refused, fmt::format("{} (HTTP {})", cause, response.status)};
}

std::string encoded(std::string_view text) {
    if (text.empty()) return "";
    const std::unique_ptr<char, decltype(&curl_free)> escaped(
        curl_easy_escape(nullptr, text.data(), static_cast<int>(text.size())), curl_free);
    return escaped.get();
}

std::string run_path(const Arguments& arguments) { return "/api/v1/instances/" + encoded(arguments.get("RUN")); }

std::string node_path(const Arguments& arguments) {
    return run_path(arguments) + "/nodes/" + encoded(arguments.get("NODE"));
}

std::string text_in(const Json& object, const char* name) {
    const auto found = object.find(name);
    if (found == object.end() || found->is_null()) return "";
    return found->is_string() ? found->get<std::string>() : to_text(*found);
}

int present(const Arguments& arguments, const Json& answer, std::string_view text) {
    show_line(arguments.has("--json") ? to_text(answer) : text);
    return EXIT_SUCCESS;
}

std::string read_named_file(const std::string& path) {
    try {
        return read_file(path);
    } catch (const std::system_error& error) {
        fail(Fault::Invalid, "Cannot read {}: {}", path, error.code().message());
    }
}

std::string read_text_file(const std::string& path) {
    constexpr std::string_view byte_order_mark = "\uFEFF";
    try {
        std::string text = bpmn::to_utf8(read_named_file(path));
        return text.starts_with(byte_order_mark) ? text.substr(byte_order_mark.size()) : text;
    } catch (const bpmn::XmlError& error) {
        fail(Fault::Invalid, "Line {} of {} is not valid UTF-8. Save the file as UTF-8.", error.line, path);
    }
}

}  // namespace sluice::cli

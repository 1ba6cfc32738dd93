#include "compat/simulation/dialect.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/http/message.h"
#include "bpmn/error.h"
#include "bpmn/value/json.h"
#include "bpmn/value/text.h"

namespace sluice::simulation {
namespace {

using api::Request;
using api::Response;

std::string theirs(const Renames& renames, const std::string& standard) {
    const auto found =
        std::find_if(renames.begin(), renames.end(), [&](const auto& rename) { return rename.first == standard; });
    return found == renames.end() ? standard : found->second;
}

/// The names of one endpoint's request.
class RequestNames {
public:
    RequestNames(const Dialect& dialect, const std::string& endpoint)
        : dialect_(dialect), scope_(endpoint + "."), is_callback_(endpoint == "asyncCallback") {}

    void translate(Request& request) const {
        for (auto& [name, value] : request.parameters) {
            name = field(name);
            if (is_callback_ && name == "status") value = status(value);
        }
        if (!trim(request.body).starts_with('{')) return;
        try {
            request.body = to_text(translated(parse_json(request.body)));
        } catch (const Error&) {
            return;  // The endpoint says what is wrong with it.
        }
    }

private:
    [[nodiscard]] std::string field(const std::string& given) const {
        std::string standard = given;
        for (const auto& [name, renamed] : dialect_.request_fields) {
            if (renamed != given) continue;
            if (name.starts_with(scope_)) return name.substr(scope_.size());
            if (name.find('.') == std::string::npos) standard = name;
        }
        return standard;
    }

    [[nodiscard]] std::string status(const std::string& given) const {
        for (const auto& [name, renamed] : dialect_.values) {
            const bool is_status = name == "SUCCESS" || name == "FAILED" || name == "RUNNING";
            if (is_status && api::same_word(renamed, given)) return name;
        }
        return given;
    }

    [[nodiscard]] Json translated(const Json& body) const {
        Json standard = Json::object();
        for (const auto& [given, value] : body.items()) {
            const std::string name = field(given);
            // A renamed field wins over one that happens to have its standard name.
            if (name != given || !standard.contains(name)) standard[name] = value;
        }
        if (const auto found = standard.find("status"); is_callback_ && found != standard.end() && !found->is_null()) {
            *found = status(found->is_string() ? found->get<std::string>() : to_text(*found));
        }
        return standard;
    }

    const Dialect& dialect_;
    std::string scope_;
    bool is_callback_;
};

/// Any page can make a signed-in browser send a GET with no `Origin`, and with no `Referer` either. So a browser must
/// show where its request comes from, and the answer is judged like the `Origin` of a POST.
std::string origin_of_get(const Request& request) {
    const std::string_view site = request.header("Sec-Fetch-Site");
    // Another site's script can add a header only after a preflight, and then the request has an Origin.
    if (site == "same-origin" || !request.header("X-Requested-With").empty()) return {};
    if (const std::string_view page = request.header("Referer"); page.find("://") != std::string_view::npos) {
        return std::string(page.substr(0, page.find('/', page.find("://") + 3)));
    }
    const bool is_browser = !site.empty() || request.header("User-Agent").starts_with("Mozilla/");
    return is_browser ? "null" : "";
}

void turn_into_post(Request& request) {
    request.method = "POST";
    if (!request.header("Origin").empty()) return;
    if (std::string origin = origin_of_get(request); !origin.empty()) {
        std::erase_if(request.headers, [](const auto& header) { return api::same_word(header.first, "Origin"); });
        request.headers.emplace_back("Origin", std::move(origin));
    }
}

/// A name that is a whole number, as JSON writes them, is sent as a number.
Json as_value(const std::string& name) {
    const Json parsed = Json::parse(name, nullptr, false);
    return parsed.is_number_integer() ? parsed : Json(name);
}

Json rename_data(const Dialect& dialect, const Json& data) {
    if (!data.is_structured()) return data;
    Json renamed = data.is_array() ? Json::array() : Json::object();
    for (const auto& [name, value] : data.items()) {
        if (data.is_array()) {
            renamed.push_back(rename_data(dialect, value));
        } else {
            renamed[theirs(dialect.data_fields, name)] =
                name == "outcome" ? as_value(theirs(dialect.values, value)) : value;
        }
    }
    return renamed;
}

void translate(const Dialect& dialect, Response& response) {
    if (response.body.empty()) return;
    Json standard = parse_json(response.body);
    standard["code"] = as_value(theirs(dialect.values, std::to_string(response.status)));
    standard["data"] = rename_data(dialect, standard["data"]);
    Json envelope = Json::object();
    for (const auto& [name, value] : standard.items()) {
        if (const std::string renamed = theirs(dialect.envelope_fields, name); !renamed.empty())
            envelope[renamed] = value;
    }
    response.body = to_text(envelope);
    // A client sends its password only once it has seen a 401.
    if (dialect.hides_errors && response.status != 401) response.status = 200;
}

/// Empty if the path is none of the simulation endpoints'.
std::string endpoint_at(const Dialect& dialect, const std::string& prefix, const std::string& path) {
    for (const auto& [endpoint, renamed] : dialect.paths) {
        if (path == dialect.path_of(prefix, endpoint)) return endpoint;
    }
    return path.starts_with(prefix + "/") ? path.substr(prefix.size() + 1) : "";
}

}  // namespace

std::string Dialect::path_of(const std::string& prefix, const std::string& endpoint) const {
    const std::string path = theirs(paths, endpoint);
    return path.starts_with('/') ? path : prefix + "/" + path;
}

Serve translating(Dialect dialect, std::string prefix, Serve standard) {
    const bool renames = !dialect.paths.empty() || !dialect.request_fields.empty() ||
                         !dialect.envelope_fields.empty() || !dialect.data_fields.empty() || !dialect.values.empty();
    if (!renames && !dialect.allows_get && !dialect.hides_errors) return standard;

    return
        [dialect = std::move(dialect), prefix = std::move(prefix), standard = std::move(standard)](Request& request) {
            const std::string endpoint = endpoint_at(dialect, prefix, request.path);
            if (endpoint.empty()) return standard(request);
            request.path = prefix + "/" + endpoint;
            if (!request.header("Sluice-Standard-Names").empty()) return standard(request);

            if (dialect.allows_get && request.method == "GET") turn_into_post(request);
            RequestNames(dialect, endpoint).translate(request);
            Response response = standard(request);
            translate(dialect, response);
            response.headers.emplace_back("Cache-Control", "no-store");
            return response;
        };
}

}  // namespace sluice::simulation

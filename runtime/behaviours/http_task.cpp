#include "runtime/behaviours/http_task.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bpmn/expression/coerce.h"
#include "bpmn/value/text.h"
#include "runtime/behaviours/task_fields.h"
#include "runtime/interpreter/flow.h"
#include "runtime/interpreter/variables.h"

namespace sluice::runtime {
namespace {

/// Flowable takes a `+` for itself, so that an offset or a telephone number in a query arrives as it was written.
std::string escape_url(std::string_view url) {
    std::string escaped;
    for (const char c : url) escaped += c == '+' ? "%2B" : c == ' ' ? "%20" : std::string(1, c);
    return escaped;
}

Value null_if_empty(const std::string& text) { return text.empty() ? Value() : Value::string(text); }

std::string error_code(const HttpResponse& response) { return fmt::format("HTTP{}", response.status); }

/// One pass of a token through the task.
class HttpStep {
public:
    HttpStep(Run& run, const Execution& token)
        : run_(run), token_(token), fields_(run, token), prefix_(fields_.text("resultVariablePrefix")) {
        if (prefix_.empty()) prefix_ = token.activity_id;
    }

    void perform() const {
        HttpRequest request = build_request();
        if (fields_.flag("saveRequestVariables")) save_request();
        HttpResponse response;
        try {
            response = exchange(std::move(request));
            save_response(response);
        } catch (const Error& error) {
            if (error.fault() != Fault::Execution || !ignores(error.what())) throw;
            return;
        }
        if (lists("handleStatusCodes", response.status)) throw BpmnError(error_code(response));
        if (lists("failStatusCodes", response.status) && !ignores(error_code(response))) {
            fail(Fault::Execution, "{} from '{}': {}", error_code(response), token_.activity_id, response.body);
        }
    }

private:
    [[nodiscard]] std::int64_t timeout() const { return bpmn::to_long(fields_.value("requestTimeout")); }

    [[nodiscard]] HttpRequest build_request() const {
        HttpRequest request;
        request.method = to_upper(fields_.text("requestMethod"));
        request.url = escape_url(fields_.text("requestUrl"));
        request.literal_prefix = escape_url(fields_.expression("requestUrl").literal_prefix());
        if (request.method != "GET") request.body = fields_.text("requestBody");
        request.charset = fields_.text("requestBodyEncoding");
        request.follow_redirects = !fields_.flag("disallowRedirects");
        if (const std::int64_t limit = timeout(); limit > 0) request.timeout = Duration(limit);
        request.headers = fields_.headers("requestHeaders");
        for (auto& header : fields_.headers("requestSecureHeaders")) request.headers.push_back(std::move(header));
        return request;
    }

    [[nodiscard]] HttpResponse exchange(HttpRequest request) const {
        const auto call = [request = std::move(request)](Outside& outside, const std::string& key) mutable {
            const auto is_key = [](const auto& header) { return to_lower(header.first) == "idempotency-key"; };
            if (std::none_of(request.headers.begin(), request.headers.end(), is_key)) {
                request.headers.emplace_back("Idempotency-Key", key);
            }
            const HttpResponse response = outside.http(request);
            return to_text(
                Json::array({response.status, response.protocol, response.reason, response.headers, response.body}));
        };
        const Json answer = parse_json(call_from_task(run_, token_, call));
        return {answer[0], answer[1], answer[2], answer[3], answer[4]};
    }

    /// Whether the field lists the status, by its code or by its class such as `5XX`. A success is never listed.
    [[nodiscard]] bool lists(std::string_view name, int status) const {
        if (status < (fields_.flag("disallowRedirects") ? 300 : 400)) return false;
        const std::vector<std::string> codes = split(fields_.text(name), ',');
        return std::any_of(codes.begin(), codes.end(), [&](const std::string& code) {
            return code == std::to_string(status) || code == fmt::format("{}XX", status / 100);
        });
    }

    /// Whether the model goes on after a failure, whose message it is then given.
    [[nodiscard]] bool ignores(const std::string& message) const {
        if (!fields_.flag("ignoreException")) return false;
        set_variable(run_, token_, prefix_ + "ErrorMessage", Value::string(message));
        return true;
    }

    void save_request() const {
        const auto save = [&](std::string_view field, Value value) {
            set_variable(run_, token_, fmt::format("{}{}{}", prefix_, to_upper(field.substr(0, 1)), field.substr(1)),
                         std::move(value));
        };
        for (const std::string_view field : {"requestMethod", "requestUrl", "requestBody", "requestBodyEncoding",
                                             "failStatusCodes", "handleStatusCodes"}) {
            save(field, null_if_empty(fields_.text(field)));
        }
        for (const std::string_view field :
             {"disallowRedirects", "ignoreException", "saveRequestVariables", "saveResponseParameters"}) {
            save(field, Value::boolean(fields_.flag(field)));
        }
        std::string masked;
        for (const auto& [name, secret] : fields_.headers("requestSecureHeaders")) masked += name + ": *****\n";
        save("requestSecureHeaders", Value::string(std::string(trim(masked))));
        save("requestHeaders", Value::string(fields_.text("requestHeaders")));
        save("requestTimeout", Value::of_json(Json(timeout())));
    }

    void save_response(const HttpResponse& response) const {
        const auto store = fields_.flag("saveResponseParametersTransient") ? set_transient : set_variable;
        const auto save = [&](const std::string& name, Value value) {
            store(run_, token_, name, std::move(value), Reach::Nearest);
        };
        if (fields_.flag("saveResponseParameters")) {
            save(prefix_ + "ResponseProtocol", Value::string(response.protocol));
            save(prefix_ + "ResponseStatusCode", Value::integer(response.status));
            save(prefix_ + "ResponseReason", Value::string(response.reason));
            save(prefix_ + "ResponseHeaders", null_if_empty(response.headers));
        }
        const std::string name = fields_.text("responseVariableName");
        save(name.empty() ? prefix_ + "ResponseBody" : name, body_of(response));
    }

    [[nodiscard]] Value body_of(const HttpResponse& response) const {
        if (response.status == 204 || response.status == 304) return {};
        if (!fields_.flag("saveResponseVariableAsJson")) return Value::string(response.body);
        if (response.body.empty()) return {};
        try {
            return Value::of_text(Type::Json, to_text(parse_json(response.body)));
        } catch (const Error& error) {
            // A proxy's error page must not keep the model from handling the status.
            if (lists("handleStatusCodes", response.status)) return Value::string(response.body);
            fail(Fault::Execution, "The response to '{}', with status {}, is not JSON: {}", token_.activity_id,
                 response.status, error.what());
        }
    }

    Run& run_;
    const Execution& token_;
    TaskFields fields_;
    std::string prefix_;
};

}  // namespace

void enter_http_task(Run& run, const Execution& token) {
    HttpStep(run, token).perform();
    finish_work(run, token);
}

}  // namespace sluice::runtime

#include "runtime/behaviours/http_task.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bpmn/expression/coerce.h"
#include "bpmn/value/text.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/flow.h"

namespace sluice::runtime {
namespace {

/// The task's fields, evaluated where its token stands.
class HttpFields {
public:
    HttpFields(Run& run, const Execution& token) : run_(run), token_(token) {}

    [[nodiscard]] const bpmn::Expression& expression(std::string_view name) const {
        const auto& fields = token_.node->as<bpmn::HttpTask>().fields;
        const auto found = fields.find(name);
        return found == fields.end() ? none_ : found->second;
    }
    [[nodiscard]] Value value(std::string_view name) const { return evaluate(run_, expression(name), token_); }
    [[nodiscard]] std::string text(std::string_view name) const { return value(name).to_string(); }
    [[nodiscard]] bool flag(std::string_view name) const { return to_lower(text(name)) == "true"; }

    /// Whether the field lists the status, by its code or by its class such as `5XX`.
    [[nodiscard]] bool lists(std::string_view name, int status) const {
        const std::vector<std::string> codes = split(to_upper(text(name)), ',');
        return std::any_of(codes.begin(), codes.end(), [&](const std::string& code) {
            return code == std::to_string(status) || code == fmt::format("{}XX", status / 100);
        });
    }

    [[nodiscard]] std::string variable(std::string_view suffix) const {
        const std::string prefix = text("resultVariablePrefix");
        return fmt::format("{}{}", prefix.empty() ? token_.activity_id : prefix, suffix);
    }

private:
    Run& run_;
    const Execution& token_;
    bpmn::Expression none_;
};

HttpRequest build_request(const HttpFields& fields) {
    HttpRequest request;
    request.method = to_upper(fields.text("requestMethod"));
    request.url = fields.text("requestUrl");
    request.literal_prefix = fields.expression("requestUrl").literal_prefix();
    request.body = fields.text("requestBody");
    request.follow_redirects = !fields.flag("disallowRedirects");
    if (const std::int64_t timeout = bpmn::to_long(fields.value("requestTimeout")); timeout > 0) {
        request.timeout = Duration(timeout);
    }
    for (const std::string_view field : {"requestHeaders", "requestSecureHeaders"}) {
        const bpmn::Expression& source = fields.expression(field);
        const std::vector<std::string> lines = split(fields.text(field), '\n');
        // A variable within a header must not be able to add headers of its own.
        if (!source.literal_prefix().empty() && lines.size() > split(source.source(), '\n').size()) {
            fail(Fault::Execution, "A value in {} holds a line break", field);
        }
        for (const std::string& line : lines) {
            const std::size_t colon = line.find(':');
            if (colon == std::string::npos) fail(Fault::Execution, "Expected 'Name: value' on each line of {}", field);
            request.headers.emplace_back(trim(std::string_view(line).substr(0, colon)),
                                         trim(std::string_view(line).substr(colon + 1)));
        }
    }
    return request;
}

HttpResponse exchange(Run& run, const Execution& token, HttpRequest request) {
    Outside& outside = run.command.outside();
    std::string site = token.activity_id;
    for (const Execution* at = &token; at; at = run.root.executions.find(at->owner())) {
        if (!is_round(run.root, *at)) continue;
        site += "/" + get_variable(run, *at, at->node->loop->index_variable).value_or(Value()).to_string();
    }
    const Json answer = parse_json(run.command.call_outside(site, [&outside, request](const std::string& key) mutable {
        const auto is_key = [](const auto& header) { return to_lower(header.first) == "idempotency-key"; };
        if (std::none_of(request.headers.begin(), request.headers.end(), is_key)) {
            request.headers.emplace_back("Idempotency-Key", key);
        }
        const HttpResponse response = outside.http(request);
        return to_text(
            Json::array({response.status, response.protocol, response.reason, response.headers, response.body}));
    }));
    return {answer[0], answer[1], answer[2], answer[3], answer[4]};
}

void save_request(Run& run, const Execution& token, const HttpFields& fields) {
    for (const std::string_view name :
         {"requestMethod", "requestUrl", "requestHeaders", "requestBody", "requestBodyEncoding"}) {
        set_variable(run, token, fields.variable(fmt::format("R{}", name.substr(1))), fields.value(name));
    }
}

void save_response(Run& run, const Execution& token, const HttpFields& fields, const HttpResponse& response) {
    const auto store = fields.flag("saveResponseParametersTransient") ? set_transient : set_variable;
    const auto save = [&](const std::string& name, Value value) {
        store(run, token, name, std::move(value), Reach::Nearest);
    };
    if (fields.flag("saveResponseParameters")) {
        save(fields.variable("ResponseProtocol"), Value::string(response.protocol));
        save(fields.variable("ResponseStatusCode"), Value::integer(response.status));
        save(fields.variable("ResponseReason"), Value::string(response.reason));
        save(fields.variable("ResponseHeaders"), Value::string(response.headers));
    }
    const std::string name = fields.text("responseVariableName");
    const bool as_json = fields.flag("saveResponseVariableAsJson");
    Value body = as_json ? Value() : Value::string(response.body);
    try {
        if (as_json && !response.body.empty()) body = Value::of_json(parse_json(response.body));
    } catch (const Error& error) {
        fail(Fault::Execution, "The response to '{}', with status {}, is not JSON: {}", token.activity_id,
             response.status, error.what());
    }
    save(name.empty() ? fields.variable("ResponseBody") : name, std::move(body));
}

}  // namespace

void enter_http_task(Run& run, const Execution& token) {
    const HttpFields fields(run, token);
    HttpRequest request = build_request(fields);
    if (fields.flag("saveRequestVariables")) save_request(run, token, fields);
    try {
        const HttpResponse response = exchange(run, token, std::move(request));
        save_response(run, token, fields, response);
        if (fields.lists("handleStatusCodes", response.status) || fields.lists("failStatusCodes", response.status)) {
            fail(Fault::Execution, "HTTP{} from '{}': {}", response.status, token.activity_id, response.body);
        }
    } catch (const Error& error) {
        if (error.fault() != Fault::Execution || !fields.flag("ignoreException")) throw;
        set_variable(run, token, fields.variable("ErrorMessage"), Value::string(error.what()));
    }
    finish_work(run, token);
}

}  // namespace sluice::runtime

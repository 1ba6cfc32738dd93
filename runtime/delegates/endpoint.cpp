#include "runtime/delegates/endpoint.h"

#include <nlohmann/json.hpp>

#include "bpmn/expression/members.h"
#include "bpmn/value/text.h"
#include "runtime/delegates/consultation.h"

namespace sluice::runtime {
namespace {

using Variables = std::map<std::string, Value>;

constexpr std::size_t longest_quoted = 2000;

void write_place(JsonWriter& out, Objects& objects, Holder holder) {
    const auto write = [&](Object& object, std::string_view name, std::string_view property) {
        object.property(property).write(out.key(name));
    };
    Object& execution = objects.execution_of(holder).object();
    write(execution, "executionId", "id");
    write(execution, "activityId", "currentActivityId");
    write(execution, "businessKey", "processInstanceBusinessKey");
    for (const char* name : {"processInstanceId", "processDefinitionId", "tenantId"}) write(execution, name, name);
    out.field("user", objects.run.command.user());
    if (!holder.task) return;
    out.key("task").begin_object();
    for (const char* name :
         {"id", "name", "description", "assignee", "owner", "priority", "dueDate", "category", "formKey"}) {
        write(objects.of(holder).object(), name, name);
    }
    out.end_object();
}

/// The body, with the names of the variables that were `sent` and, unless the endpoint says less, so `read`.
std::string post(Outside& outside, const HttpRequest& request, const std::string& name, const Variables& sent) {
    const HttpResponse response = outside.http(request);
    if (response.status / 100 != 2) {
        fail(Fault::Execution, "The endpoint of {} answered with {} {}: {}", name, response.status, response.reason,
             abbreviate(response.body, longest_quoted));
    }
    try {
        Json answer = trim(response.body).empty() ? Json::object() : parse_json(response.body);
        if (!answer.is_object()) fail(Fault::Invalid, "found {}", abbreviate(response.body, longest_quoted));
        if (answer["read"].is_array()) return to_text(answer);
        answer["read"] = Json::array();
        for (const auto& variable : sent) answer["read"].push_back(variable.first);
        return to_text(answer);
    } catch (const Error& error) {
        fail(Fault::Execution, "Expected a JSON object from the endpoint of {}: {}", name, error.what());
    }
}

/// An object of plain values, or Flowable's list of `{name, type, value}`.
NamedValues values_in(const Json& given) {
    NamedValues values;
    if (!given.is_structured()) fail(Fault::Invalid, "expected an object or a list, found {}", to_text(given));
    for (const auto& member : given.items()) {
        const Json& each = member.value();
        if (given.is_object()) {
            values.emplace_back(member.key(), Value::of_json(each));
            continue;
        }
        if (!each.is_object() || !each.value("name", Json()).is_string())
            fail(Fault::Invalid, "expected a name in {}", to_text(each));
        const Json type = each.value("type", Json());
        const Json value = each.value("value", Json());
        values.emplace_back(each.at("name"), type.is_string()
                                                 ? Value::of_json(value, type_named(type.get<std::string>()))
                                                 : Value::of_json(value));
    }
    return values;
}

void apply(Objects& objects, Holder holder, const std::string& member, const Json& content) {
    Run& run = objects.run;
    if (member == "variables" || member == "localVariables") {
        set_variables(run, holder, values_in(content), member == "variables" ? Reach::Nearest : Reach::Local);
    } else if (member == "transientVariables") {
        for (const auto& [name, value] : values_in(content)) set_transient(run, holder, name, value);
    } else if (member == "task" && holder.task) {
        for (const auto& [name, value] : values_in(content)) {
            objects.of(holder).object().call(bpmn::accessor_name(name.starts_with("candidate") ? "add" : "set", name),
                                             {&value, 1});
        }
    } else if (member != "result" && member != "read" && member != "bpmnError") {
        fail(Fault::Invalid,
             "an answer has only variables, localVariables, transientVariables, task, result, bpmnError and read");
    }
}

void raise_error_in(const Json& answer) {
    const Json error = answer.value("bpmnError", Json());
    if (error.is_null()) return;
    const auto text = [&](const char* name) { return Value::of_json(error.value(name, Json())).to_string(); };
    throw error.is_object() ? BpmnError(text("code"), text("message")) : BpmnError(Value::of_json(error).to_string());
}

}  // namespace

Value call_endpoint(Objects& objects, Holder holder, const Binding& binding, const std::string& name, JsonWriter call) {
    Variables variables = all_variables(objects.run, holder);
    if (const auto& listed = binding.variables) {
        std::erase_if(variables, [&](const auto& each) {
            return std::find(listed->begin(), listed->end(), each.first) == listed->end();
        });
    }
    const std::string asked = JsonWriter(call).take();
    write_place(call.field("name", name), objects, holder);
    call.key("variables").begin_object();
    for (const auto& [variable, value] : variables) value.write(call.key(variable));

    HttpRequest request{
        "POST",          binding.url, binding.url, binding.headers, call.end_object().end_object().take(),
        binding.timeout, false};
    request.headers.emplace_back("Content-Type", "application/json");
    const auto sent = std::make_shared<const Variables>(std::move(variables));
    const Json answer =
        Consultation(objects.run, holder, fmt::format("{} {}", objects.event, name))
            .ask(
                [&outside = objects.run.command.outside(), request, name, sent](const std::string& key) mutable {
                    request.headers.emplace_back("Idempotency-Key", key);
                    return post(outside, request, name, *sent);
                },
                [asked, sent](const Json& given) {
                    JsonWriter read;
                    read.begin_array();
                    for (const Json& variable : given.at("read")) {
                        const auto found = sent->find(Value::of_json(variable).to_string());
                        (found == sent->end() ? Value() : found->second).write(read);
                    }
                    return asked + read.end_array().take();
                });

    for (const auto& member : answer.items()) {
        try {
            if (!member.value().is_null()) apply(objects, holder, member.key(), member.value());
        } catch (const Error& error) {
            throw Breakdown(Error(Fault::Execution, fmt::format("The endpoint of {} answered with a wrong '{}': {}",
                                                                name, member.key(), error.what())));
        }
    }
    raise_error_in(answer);
    return Value::of_json(answer.value("result", Json()));
}

}  // namespace sluice::runtime

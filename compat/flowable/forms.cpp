/// Form properties, and what Flowable answers when it runs without its form and decision engines.
#include "runtime/commands/forms.h"

#include "compat/flowable/endpoints.h"
#include "compat/flowable/variable_shapes.h"
#include "runtime/store/lists/history_lists.h"
#include "runtime/store/lists/runtime_lists.h"

namespace sluice::flowable {
namespace {

namespace store = runtime::store;

void require_one_of(const Text& task_id, const Text& definition_id) {
    if (task_id.has_value() == definition_id.has_value()) {
        fail(Fault::Invalid, "Exactly one of taskId and processDefinitionId is required.");
    }
}

void write_field(Shape& out, const std::pair<bpmn::FormProperty, Text>& field) {
    const auto& [property, value] = field;
    out.field("id", property.id)
        .field("name", property.name)
        .field_or_null("type", property.type)
        .field("value", value)
        .field("readable", property.readable)
        .field("writable", property.writable)
        .field("required", property.required)
        .field_or_null("datePattern", property.date_pattern)
        .key("enumValues");
    write_objects(out, property.choices,
                  [](Shape& each, const auto& choice) { each.field("id", choice.first).field("name", choice.second); });
}

Response show(const Call& call) {
    const Text task_id = call.parameter("taskId");
    const Text definition_id = call.parameter("processDefinitionId");
    require_one_of(task_id, definition_id);
    const runtime::Form form = task_id ? runtime::task_form(call.engine, call.caller(), *task_id)
                                       : runtime::start_form(call.engine, *definition_id);
    return object(call, [&](Shape& out) {
        out.reference("processDefinition", paths::definitions, definition_id.value_or(""))
            .reference("task", paths::tasks, task_id.value_or(""))
            .field("formKey", form.key)
            .field("deploymentId", form.deployment_id)
            .key("formProperties");
        write_objects(out, form.fields, write_field);
    });
}

Response submit(const Call& call) {
    const Body body = call.body();
    const Text task_id = body.text("taskId");
    const Text definition_id = task_id ? Text() : body.text("processDefinitionId");
    require_one_of(task_id, definition_id);
    runtime::FormEntries entries;
    for (const Body& entry : body.objects("properties")) entries[entry.required_text("id")] = entry.text("value");
    if (task_id) {
        runtime::submit_task_form(call.engine, call.caller(), *task_id, entries);
        return Response::empty(204);
    }
    const runtime::InstanceState state =
        runtime::submit_start_form(call.engine, call.caller(), *definition_id, body.text("businessKey"), entries);
    return object(call, [&](Shape& out) {
        write_instance(out, state.instance, {}, state.ended, false);
        write_start_variables(out, state.instance.id, state.variables);
    });
}

[[noreturn]] void no_engine(std::string_view kind) {
    fail(Fault::Execution, "Sluice has no {} engine, so it has no such definitions to show", kind);
}

api::Endpoint needs_engine(std::string_view kind) {
    return [kind](const Call& call) -> Response {
        store::get(call.database(), store::definitions(), call.id());
        no_engine(kind);
    };
}

template <typename R>
api::Endpoint form_of(const store::List<R>& tasks) {
    return [&tasks](const Call& call) -> Response {
        if (store::get(call.database(), tasks, call.id()).form_key) no_engine("form");
        fail(Fault::Invalid, "Task has no form defined");
    };
}

}  // namespace

void add_forms(Router& router) {
    router.add("GET form/form-data", show);
    router.add("POST form/form-data", submit);
    router.add("GET runtime/tasks/{}/form", form_of(store::tasks()));
    router.add("GET history/historic-task-instances/{}/form", form_of(store::past_tasks()));
    router.add("GET repository/process-definitions/{}/decisions", needs_engine("decision"));
    router.add("GET repository/process-definitions/{}/decision-tables", needs_engine("decision"));
    router.add("GET repository/process-definitions/{}/form-definitions", needs_engine("form"));
    router.add("GET repository/process-definitions/{}/start-form", [](const Call& call) {
        if (store::get(call.database(), store::definitions(), call.id()).has_start_form) no_engine("form");
        return Response::empty(200);
    });
}

}  // namespace sluice::flowable

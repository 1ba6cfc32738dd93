#include "compat/flowable/variable_shapes.h"

#include <algorithm>

#include "bpmn/expression/coerce.h"
#include "bpmn/value/text.h"
#include "runtime/store/lists/runtime_lists.h"

namespace sluice::flowable {
namespace {

bool is_binary(const Value& value) { return value.type() == Type::Bytes || value.type() == Type::Serializable; }

void write_content(Shape& out, std::string_view name, const Value& value, std::string_view scope) {
    write_typed_value(out, name, value);
    out.field_or_null("scope", scope);
}

}  // namespace

void write_typed_value(Shape& out, std::string_view name, const Value& value) {
    out.field("name", name);
    if (!value.is_null()) out.field("type", rest_name(value.type()));
    value.write(out.key("value"));
}

Value read_value(const Body& body) {
    const Text type = body.text("type");
    return type ? body.value("value", type_named(*type)) : body.value("value");
}

RestVariable read_variable(const Body& body) {
    Text name = body.text("name");
    if (!name) fail(Fault::Invalid, "Variable name is required");
    try {
        return {*name, read_value(body), read_scope(body.text("scope"))};
    } catch (const Error& error) {
        fail(error.fault(), "Variable {}: {}", quote(*name), error.what());
    }
}

runtime::NamedValues read_values(const Body& body, std::string_view member) {
    runtime::NamedValues values;
    for (const Body& each : body.objects(member)) {
        RestVariable variable = read_variable(each);
        values.emplace_back(std::move(variable.name), std::move(variable.value));
    }
    return values;
}

std::optional<runtime::Side> read_scope(const Text& name) {
    if (!name) return std::nullopt;
    if (api::same_word(*name, "local")) return runtime::Side::Local;
    if (api::same_word(*name, "global")) return runtime::Side::Global;
    fail(Fault::Invalid, "Invalid variable scope: {}", quote(*name));
}

void write_variable(Shape& out, std::string_view name, const Value& value, std::string_view scope,
                    std::string_view owner) {
    write_content(out, name, value, scope);
    if (is_binary(value)) out.field("valueUrl", out.url(owner, fmt::format("variables/{}/data", name)));
}

void write_start_variables(Shape& out, const Id& instance_id, const runtime::NamedValues& variables) {
    const std::string owner = fmt::format("{}/{}", paths::instances, instance_id);
    out.key("variables");
    write_objects(out, variables, [&](Shape& each, const auto& variable) {
        write_variable(each, variable.first, variable.second, "local", owner);
    });
}

void write_nested_variable(Shape& out, std::string_view name, const Value& value, std::string_view scope,
                           const std::string& url) {
    out.key("variable").begin_object();
    write_content(out, name, value, scope);
    if (is_binary(value)) out.field("valueUrl", url + "/data");
    out.end_object();
}

void write_variable_instance(Shape& out, const runtime::Variable& variable, bool historic) {
    out.field("id", variable.id);
    out.reference("processInstance", historic ? paths::past_instances : paths::instances, variable.instance_id)
        .field_or_null("taskId", variable.task_id)
        .field_or_null("executionId", variable.execution_id);
    write_nested_variable(
        out, variable.name, variable.value, variable.owner() == variable.instance_id ? "global" : "local",
        out.url(historic ? "history/historic-variable-instances" : "runtime/variable-instances", variable.id));
}

Response binary_content(const Value& value) {
    if (!is_binary(value)) fail(Fault::NotFound, "The variable does not have a binary data stream.");
    return {200,
            value.type() == Type::Bytes ? "application/octet-stream" : "application/x-java-serialized-object",
            value.text(),
            {}};
}

IncludedVariables::IncludedVariables(const Call& call, const runtime::store::Search& search, bool historic,
                                     std::vector<Id> instance_ids, std::vector<Id> task_ids)
    : historic_(historic) {
    const auto named = search.filters.find("includeProcessVariablesNames");
    const std::vector<std::string> names =
        named == search.filters.end() ? std::vector<std::string>() : bpmn::to_texts(named->second);
    if (!search.asks("includeProcessVariables") && names.empty()) instance_ids.clear();
    if (!search.asks("includeTaskLocalVariables")) task_ids.clear();
    if (instance_ids.empty() && task_ids.empty()) return;
    for (runtime::Variable& variable :
         runtime::store::variables_of(call.database(), instance_ids, task_ids, historic)) {
        if (!names.empty() && std::find(names.begin(), names.end(), variable.name) == names.end()) continue;
        Id holder(variable.owner());
        by_holder_.emplace(std::move(holder), std::move(variable));
    }
}

void IncludedVariables::write(Shape& out, const Id& holder, std::string_view scope, std::string_view owner) const {
    const auto [first, last] = by_holder_.equal_range(holder);
    for (auto each = first; each != last; ++each) {
        out.begin_object();
        write_variable(out, each->second.name, each->second.value, scope, owner);
        out.end_object();
    }
}

void IncludedVariables::write_of_instance(Shape& out, const Id& id) const {
    out.key("variables").begin_array();
    write(out, id, "local", fmt::format("{}/{}", historic_ ? paths::past_instances : paths::instances, id));
    out.end_array();
}

void IncludedVariables::write_of_task(Shape& out, const runtime::Task& task) const {
    out.key("variables").begin_array();
    const std::string owner = fmt::format("{}/{}", historic_ ? paths::past_tasks : paths::tasks, task.id);
    write(out, task.instance_id, "global", owner);
    write(out, task.id, "local", owner);
    out.end_array();
}

}  // namespace sluice::flowable

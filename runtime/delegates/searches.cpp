// Flowable's Java queries, on the lists behind its REST API.

#include <re2/re2.h>

#include <nlohmann/json.hpp>

#include "bpmn/load/xml.h"
#include "bpmn/value/text.h"
#include "runtime/delegates/request.h"
#include "runtime/delegates/wire.h"
#include "runtime/store/lists/history_lists.h"
#include "runtime/store/lists/runtime_lists.h"
#include "runtime/store/repository.h"

namespace sluice::runtime::requests {
namespace {

using store::Listing;
using store::Search;

constexpr std::int64_t most_rows = 50'000;

/// The REST API leaves out the noun that many of Java's names begin with.
template <typename Known>
std::string name_among(const Known& known, std::string name, std::string_view noun) {
    name.front() = to_lower(name.substr(0, 1)).front();
    if (known.contains(name)) return name;
    return name.starts_with(noun) && name.size() > noun.size() ? name_among(known, name.substr(noun.size()), noun) : "";
}

bool add_variable_test(Search& search, const Listing& list, const std::string& method,
                       const std::vector<Value>& given) {
    using enum store::VariableTest::Operation;
    static const RE2 form("(taskV|processV|v)ariableValue(.+)");
    static const std::map<std::string, store::VariableTest::Operation> operations{
        {"Equals", Equal},
        {"NotEquals", NotEqual},
        {"EqualsIgnoreCase", EqualIgnoreCase},
        {"NotEqualsIgnoreCase", NotEqualIgnoreCase},
        {"Like", Like},
        {"LikeIgnoreCase", LikeIgnoreCase},
        {"GreaterThan", Greater},
        {"GreaterThanOrEqual", GreaterOrEqual},
        {"LessThan", Less},
        {"LessThanOrEqual", LessOrEqual}};
    std::string whose;
    std::string operation;
    if (!RE2::FullMatch(method, form, &whose, &operation) || !operations.contains(operation)) return false;
    const std::string group = whose == "v"       ? "variables"
                              : whose == "taskV" ? "taskVariables"
                                                 : "processInstanceVariables";
    if (!list.variable_groups.contains(group)) return false;
    search.variables.push_back(
        {group, given.size() > 1 ? Text(given.front().text()) : Text(), operations.at(operation), given.back()});
    return true;
}

bool add_filter(Search& search, const Listing& list, std::string_view noun, const std::string& method,
                const Value& value) {
    // Java's name, and the filter and value that mean the same.
    static const std::multimap<std::string, std::pair<std::string, std::optional<bool>>> renamed{
        {"unfinished", {"finished", false}},
        {"active", {"suspended", false}},
        {"suspended", {"active", false}},
        {"latestVersion", {"latest", true}},
        {"processDefinitionId", {"definitionId", {}}}};
    if (const std::string name = name_among(list.filters, method, noun); !name.empty()) {
        search.filters[name] = value;
        return true;
    }
    const auto other = renamed.find(method);
    if (other == renamed.end() || !list.filters.contains(other->second.first)) return false;
    search.filters[other->second.first] = other->second.second ? Value::boolean(*other->second.second) : value;
    return true;
}

bool add_call(Search& search, const Listing& list, std::string_view noun, const std::string& method,
              const std::vector<Value>& given) {
    constexpr std::string_view order_by = "orderBy";
    if (method == "asc" || method == "desc") {
        search.descending = method == "desc";
    } else if (method.starts_with(order_by) && method.size() > order_by.size()) {
        search.sort = search.sort.empty() ? name_among(list.sorts, method.substr(order_by.size()), noun) : "";
        return !search.sort.empty();
    } else if (method == "includeProcessVariables" || method == "includeTaskLocalVariables") {
        search.filters[method] = Value::boolean(true);
    } else if (!add_variable_test(search, list, method, given)) {
        if (!given.empty() && given.front().is_null()) fail(Fault::Invalid, "The argument of {} is null", method);
        return given.size() <= 1 &&
               add_filter(search, list, noun, method, given.empty() ? Value::boolean(true) : given.front());
    }
    return true;
}

Search search_of(const Request& request, const Listing& list, std::string_view noun) {
    Search search{.start = request.body.at("start"),
                  .size = std::min(request.body.at("size").get<std::int64_t>(), most_rows + 1)};
    for (const Json& call : request.body.at("calls")) {
        const std::string method = call.at("name");
        if (!add_call(search, list, noun, method, wire::read_all(call.at("arguments")))) {
            fail(Fault::Invalid, "Sluice does not support {} at this place in a query for {}", method, list.noun);
        }
    }
    return search;
}

NamedValues ending(const MaybeTime& end, Time start, const Text& reason) {
    return {{"getEndTime", time_or_null(end)},
            {"getDurationInMillis", end ? Value::long_integer((*end - start).count()) : Value()},
            {"getDeleteReason", text_or_null(reason)}};
}

void describe(JsonWriter& out, Command& command, Holder row) { write_facts(out, command, row); }

void describe(JsonWriter& out, Command& command, const PastTask& task) {
    write_facts(out, command, task, ending(task.end_time, task.create_time, task.delete_reason));
}

void describe(JsonWriter& out, Command& command, const PastInstance& instance) {
    NamedValues more = ending(instance.end_time, instance.start_time, instance.delete_reason);
    more.emplace_back("getProcessInstanceId", Value::string(instance.id));
    more.emplace_back("getSuperProcessInstanceId", id_or_null(instance.caller_instance_id));
    write_facts(out, command, instance, std::move(more));
}

void describe(JsonWriter& out, Command& /*command*/, const Definition& definition) {
    wire::write(out.key("facts"), NamedValues{{"getId", Value::string(definition.id)},
                                              {"getKey", Value::string(definition.key)},
                                              {"getName", text_or_null(definition.name)},
                                              {"getVersion", Value::integer(definition.version)},
                                              {"getCategory", text_or_null(definition.category)},
                                              {"getDescription", text_or_null(definition.description)},
                                              {"getDeploymentId", Value::string(definition.deployment_id)},
                                              {"getResourceName", Value::string(definition.resource_name)},
                                              {"getTenantId", Value::string(definition.tenant)},
                                              {"getEngineVersion", Value()},
                                              {"isSuspended", Value::boolean(definition.suspended)}});
}

/// The variables that a search asks to be included with its rows.
class Included {
public:
    template <typename R>
    Included(const Request& request, const Search& search, bool historic, const std::vector<R>& rows) {
        std::vector<Id> instances;
        std::vector<Id> tasks;
        for (const R& row : rows) {
            if (search.asks("includeProcessVariables")) instances.push_back(instance_of(row));
            if (search.asks("includeTaskLocalVariables")) tasks.push_back(row.id);
        }
        if (instances.empty() && tasks.empty()) return;
        for (Variable& variable : store::variables_of(request.command.database(), instances, tasks, historic)) {
            by_holder_[Id(variable.owner())].emplace_back(variable.name, std::move(variable.value));
        }
    }

    template <typename R>
    void write(JsonWriter& out, const R& row) {
        wire::write(out.key("variables").begin_object().key("getProcessVariables"), by_holder_[instance_of(row)]);
        wire::write(out.key("getTaskLocalVariables"), by_holder_[row.id]);
        out.end_object();
    }

private:
    template <typename R>
    static const Id& instance_of(const R& row) {
        if constexpr (std::is_base_of_v<Task, R>) return row.instance_id;
        return row.id;
    }

    std::map<Id, NamedValues> by_holder_;
};

template <typename R>
void find_in(const Request& request, const store::List<R>& list, std::string_view noun, JsonWriter& out) {
    const Search search = search_of(request, list, noun);
    const store::Page<R> page = store::find(request.command.database(), list, search);
    if (std::ssize(page.rows) > most_rows)
        fail(Fault::TooLarge, "A query gives at most {} rows; use listPage", most_rows);
    Included included(request, search, list.historic, page.rows);
    out.begin_object().field("total", page.total).key("rows").begin_array();
    for (const R& row : page.rows) {
        describe(out.begin_object(), request.command, row);
        included.write(out, row);
        out.end_object();
    }
    out.end_array().end_object();
}

void find(const Request& request, JsonWriter& out) {
    const std::string list = request.text("list");
    if (list == "tasks") return find_in(request, store::tasks(), "task", out);
    if (list == "pastTasks") return find_in(request, store::past_tasks(), "task", out);
    if (list == "instances") return find_in(request, store::instances(), "processInstance", out);
    if (list == "pastInstances") return find_in(request, store::past_instances(), "processInstance", out);
    if (list == "executions") return find_in(request, store::executions(), "execution", out);
    find_in(request, store::definitions(), "processDefinition", out);
}

void model(const Request& request, JsonWriter& out) {
    const DefinitionPtr definition = request.command.catalogue().by_id(request.text("id"));
    if (!definition) fail(Fault::NotFound, "Could not find a process definition with id '{}'.", request.text("id"));
    describe(out.begin_object().key("rows").begin_array().begin_object(), request.command, *definition);
    const Text file =
        store::resource_content(request.command.database(), definition->deployment_id, definition->resource_name);
    out.end_object().end_array().field("xml", bpmn::to_utf8(file.value_or(""))).end_object();
}

}  // namespace

const Queries& searches() {
    static const Queries table{{"find", find}, {"model", model}};
    return table;
}

void write_facts(JsonWriter& out, Command& command, Holder row, NamedValues more) {
    // Those that read nothing but the row itself.
    static const std::vector<std::string> of_task = split(
        "getName getDescription getAssignee getOwner getCategory getFormKey getPriority getDueDate getCreateTime "
        "getTaskDefinitionKey getExecutionId getParentTaskId getClaimTime getDelegationState",
        ' ');
    static const std::vector<std::string> of_execution = split(
        "getRootProcessInstanceId getParentId getSuperExecutionId getActivityId getBusinessKey getBusinessStatus "
        "getName "
        "getStartUserId getStartTime getStartActivityId isEnded",
        ' ');
    static const std::vector<std::string> of_both =
        split("getId getProcessInstanceId getProcessDefinitionId getTenantId isSuspended", ' ');

    Root none({});
    Run run(command, none);
    Objects objects(run, {});
    NamedValues facts;
    for (const auto* getters : {&of_both, row.task ? &of_task : &of_execution}) {
        for (const std::string& getter : *getters)
            facts.emplace_back(getter, objects.of(row).object().call(getter, {}));
    }
    if (const DefinitionPtr definition = row.task ? nullptr : command.catalogue().by_id(row.execution->definition_id)) {
        facts.emplace_back("getProcessDefinitionKey", Value::string(definition->key));
        facts.emplace_back("getProcessDefinitionName", text_or_null(definition->name));
        facts.emplace_back("getProcessDefinitionVersion", Value::integer(definition->version));
        facts.emplace_back("getDeploymentId", Value::string(definition->deployment_id));
    }
    // Of two members with one name, the later counts.
    std::move(more.begin(), more.end(), std::back_inserter(facts));
    wire::write(out.key("facts"), facts);
}

}  // namespace sluice::runtime::requests

#include <nlohmann/json.hpp>

#include "bpmn/expression/coerce.h"
#include "bpmn/value/json_tree.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/objects/methods.h"

namespace sluice::runtime::objects {
namespace {

template <Text Task::*member>
Value task_text(const Call& call) {
    return text_or_null(call.task().*member);
}

template <Text Task::*member>
Value set_task_text(const Call& call) {
    call.edit().*member = call.maybe_text(0);
    return {};
}

constexpr std::string_view candidate = "candidate";

/// The type of link that the second argument names, or else `candidate`.
std::string link_type(const Call& call) { return call.arguments.size() > 1 ? call.text(1) : std::string(candidate); }

template <bool group>
void link(const Call& call, const std::string& name) {
    if (name.empty()) fail(Fault::Execution, "expected the name of a {}, found none", group ? "group" : "user");
    link_task(call.run, call.task(), link_type(call), group ? "" : name, group ? name : "");
}

template <bool group>
Value link_one(const Call& call) {
    link<group>(call, call.text(0));
    return {};
}

template <bool group>
Value link_all(const Call& call) {
    for (const std::string& name : bpmn::to_texts(call.arguments[0])) link<group>(call, name);
    return {};
}

template <bool group>
Value unlink(const Call& call) {
    for (const Link* link : call.run.root.links.of(call.task().id)) {
        if (link->type == link_type(call) && (group ? link->group : link->user) == call.text(0)) {
            call.run.root.links.remove(*link);
        }
    }
    return {};
}

template <bool only_candidates>
Value links(const Call& call) {
    Json list = Json::array();
    for (const Link* link : call.run.root.links.of(call.task().id)) {
        if (only_candidates && link->type != candidate) continue;
        list.push_back({{"type", link->type},
                        {"userId", as_json(id_or_null(link->user))},
                        {"groupId", as_json(id_or_null(link->group))}});
    }
    return Value::of_json(list);
}

Value delegation_state(const Call& call) {
    const Delegation state = call.task().delegation;
    return state == Delegation::None ? Value() : Value::string(state == Delegation::Pending ? "PENDING" : "RESOLVED");
}

}  // namespace

const Methods& task_methods() {
    static const Methods methods{
        {{"getName", 0}, task_text<&Task::name>},
        {{"getDescription", 0}, task_text<&Task::description>},
        {{"getAssignee", 0}, task_text<&Task::assignee>},
        {{"getOwner", 0}, task_text<&Task::owner_user>},
        {{"getCategory", 0}, task_text<&Task::category>},
        {{"getFormKey", 0}, task_text<&Task::form_key>},
        {{"getPriority", 0}, [](const Call& c) { return Value::integer(c.task().priority); }},
        {{"getDueDate", 0}, [](const Call& c) { return time_or_null(c.task().due_date); }},
        {{"getCreateTime", 0}, [](const Call& c) { return Value::date(c.task().create_time); }},
        {{"getTaskDefinitionKey", 0}, [](const Call& c) { return id_or_null(c.task().key); }},
        {{"getExecutionId", 0}, [](const Call& c) { return id_or_null(c.task().execution_id); }},
        {{"getProcessInstanceId", 0}, [](const Call& c) { return id_or_null(c.task().instance_id); }},
        {{"getProcessDefinitionId", 0}, [](const Call& c) { return id_or_null(c.task().definition_id); }},
        {{"getTenantId", 0}, [](const Call& c) { return Value::string(c.task().tenant); }},
        {{"getParentTaskId", 0}, [](const Call& c) { return id_or_null(c.task().parent_task_id); }},
        {{"getClaimTime", 0}, [](const Call& c) { return time_or_null(c.task().claim_time); }},
        {{"getClaimedBy", 0}, task_text<&Task::claimed_by>},
        {{"getDelegationState", 0}, delegation_state},
        {{"isSuspended", 0}, [](const Call& c) { return Value::boolean(c.task().suspended); }},
        {{"getExecution", 0}, [](const Call& c) { return c.objects.execution_of(c.self); }},
        {{"setName", 1}, set_task_text<&Task::name>},
        {{"setDescription", 1}, set_task_text<&Task::description>},
        {{"setCategory", 1}, set_task_text<&Task::category>},
        {{"setFormKey", 1}, set_task_text<&Task::form_key>},
        {{"addCandidateUser", 1}, link_one<false>},
        {{"addCandidateUsers", 1}, link_all<false>},
        {{"addUserIdentityLink", 2}, link_one<false>},
        {{"deleteCandidateUser", 1}, unlink<false>},
        {{"deleteUserIdentityLink", 2}, unlink<false>},
        {{"addCandidateGroup", 1}, link_one<true>},
        {{"addCandidateGroups", 1}, link_all<true>},
        {{"addGroupIdentityLink", 2}, link_one<true>},
        {{"deleteCandidateGroup", 1}, unlink<true>},
        {{"deleteGroupIdentityLink", 2}, unlink<true>},
        {{"getCandidates", 0}, links<true>},
        {{"getIdentityLinks", 0}, links<false>},
        // As in Flowable, a listener that assigns does not run the assignment listeners.
        {{"setAssignee", 1}, set_task_text<&Task::assignee>},
        {{"setOwner", 1},
         [](const Call& c) {
             set_task_owner(c.run, c.task(), c.maybe_text(0));
             return Value();
         }},
        {{"setPriority", 1},
         [](const Call& c) {
             c.edit().priority = static_cast<int>(bpmn::to_long(c.arguments[0]));
             return Value();
         }},
        {{"setDueDate", 1},
         [](const Call& c) {
             const Value& date = c.arguments[0];
             c.edit().due_date = date.is_null() ? MaybeTime() : to_time(date, c.run.command.now(), "a due date");
             return Value();
         }},
    };
    return methods;
}

}  // namespace sluice::runtime::objects

// The methods of Flowable's RuntimeService and TaskService, on the engine's own commands.

#include <nlohmann/json.hpp>

#include "runtime/commands/executions.h"
#include "runtime/commands/instances.h"
#include "runtime/commands/links.h"
#include "runtime/commands/moves.h"
#include "runtime/commands/notes.h"
#include "runtime/commands/tasks.h"
#include "runtime/delegates/request.h"
#include "runtime/delegates/wire.h"
#include "runtime/interpreter/tasks.h"

namespace sluice::runtime::requests {
namespace {

NamedValues variables(const Request& request) { return wire::read_named(request.body, "variables"); }
NamedValues transients(const Request& request) { return wire::read_named(request.body, "transients"); }

void start(const Request& request, JsonWriter& out) {
    const Start order{.definition_id = request.maybe("processDefinitionId"),
                      .definition_key = request.maybe("processDefinitionKey"),
                      .message = request.maybe("messageName"),
                      .tenant = request.maybe("tenantId").value_or(""),
                      .name = request.maybe("name"),
                      .business_key = request.maybe("businessKey"),
                      .variables = variables(request),
                      .transients = transients(request)};
    const InstanceState state = start_instance(request.engine(), request.caller(), order);
    write_facts(out.begin_array().begin_object(), request.command, state.instance);
    wire::write(out.key("variables").begin_object().key("getProcessVariables"), state.variables);
    out.end_object().end_object().end_array();
}

void comment(const Request& request, JsonWriter& out) {
    const Text task = request.maybe("id");
    const Text instance = request.maybe("processInstanceId");
    const std::string remark = request.text("message");
    const Comment made = task ? comment_on_task(request.engine(), request.caller(), *task, remark, instance.has_value())
                              : comment_on_instance(request.engine(), request.caller(), instance.value_or(""), remark);
    wire::write(out.begin_array().begin_object().key("facts"),
                NamedValues{{"getId", Value::string(made.id)},
                            {"getUserId", text_or_null(made.user)},
                            {"getTime", Value::date(made.time)},
                            {"getTaskId", id_or_null(made.task_id)},
                            {"getProcessInstanceId", id_or_null(made.instance_id)},
                            {"getType", Value::string("comment")},
                            {"getFullMessage", Value::string(remark)}});
    out.end_object().end_array();
}

std::vector<Link> links_of(const Request& request) {
    const Id id = request.text("id");
    const Root& root = request.flag("ofTask") ? request.command.task(id).root : request.command.execution(id).root;
    std::vector<Link> links;
    for (const Link* link : root.links.of(id)) links.push_back(*link);
    if (const Task* task = request.flag("withHolders") ? root.tasks.find(id) : nullptr) {
        if (task->assignee) links.push_back({{}, "assignee", *task->assignee, {}, id});
        if (task->owner_user) links.push_back({{}, "owner", *task->owner_user, {}, id});
    }
    if (const Text type = request.maybe("type"))
        std::erase_if(links, [&](const Link& link) { return link.type != type; });
    return links;
}

void list_links(const Request& request, JsonWriter& out) {
    out.begin_array();
    for (const Link& link : links_of(request)) {
        wire::write(out.begin_object().key("facts"),
                    NamedValues{{"getType", Value::string(link.type)},
                                {"getUserId", id_or_null(link.user)},
                                {"getGroupId", id_or_null(link.group)},
                                {"getTaskId", id_or_null(link.task_id)},
                                {"getProcessInstanceId", id_or_null(link.instance_id)}});
        out.end_object();
    }
    out.end_array();
}

void active_activities(const Request& request, JsonWriter& out) {
    const Found<Execution> found = request.command.execution(request.text("id"));
    Json ids = Json::array();
    for (const Execution* each : found.root.subtree(found.row)) {
        if (each->active && !each->activity_id.empty()) ids.push_back(each->activity_id);
    }
    wire::write(out, Value::of_json(ids));
}

void change_link(const Request& request) {
    Link link{{}, request.text("type")};
    request.body.contains("userId") ? link.user = request.text("userId") : link.group = request.text("groupId");
    (request.flag("ofTask") ? link.task_id : link.instance_id) = request.text("id");
    const std::vector<Link> present = links_of(request);
    const bool is_column = request.flag("ofTask") && (link.type == "assignee" || link.type == "owner");
    if (request.flag("added")) return add_identity_link(request.engine(), request.caller(), link);
    // Unlike its REST API, Flowable's Java API passes over a link that is not there.
    if (is_column ||
        std::any_of(present.begin(), present.end(), [&](const Link& each) { return each.means_same(link); })) {
        remove_identity_link(request.engine(), request.caller(), link);
    }
}

void edit_task(const Request& request) {
    static const std::map<std::string, std::optional<Text> TaskUpdate::*> texts{
        {"setName", &TaskUpdate::name},         {"setDescription", &TaskUpdate::description},
        {"setAssignee", &TaskUpdate::assignee}, {"setOwner", &TaskUpdate::owner},
        {"setCategory", &TaskUpdate::category}, {"setFormKey", &TaskUpdate::form_key}};
    TaskUpdate update;
    for (const auto& member : request.body.items()) {
        if (!member.key().starts_with("set")) continue;
        const Value value = wire::read(member.value());
        const Text text = value.is_null() ? Text() : value.text();
        if (const auto field = texts.find(member.key()); field != texts.end()) update.*field->second = text;
        if (member.key() == "setPriority") update.priority = static_cast<int>(value.number());
        if (member.key() == "setDueDate")
            update.due_date = value.is_null() ? MaybeTime() : Time(Duration(value.number()));
    }
    update_task(request.engine(), request.caller(), request.text("id"), update);
}

void resolve(const Request& request) {
    const Id id = request.text("id");
    resolve_task(request.engine(), request.caller(), id);
    const Found<Task> found = request.command.task(id);
    Run run(request.command, found);
    set_variables(run, found.row, variables(request));
    run.drain();
}

void broadcast_signal(const Request& request) {
    const Notice signal{request.text("event"), request.maybe("tenantId").value_or(""), variables(request),
                        request.flag("async")};
    signal_everyone(request.command, signal, request.objects ? &request.objects->run : nullptr);
}

void complete(const Request& request) {
    Completion completion{.transients = transients(request)};
    (request.flag("local") ? completion.local_variables : completion.variables) = variables(request);
    if (!request.is_about_caller())
        return complete_task(request.engine(), request.caller(), request.text("id"), completion);
    // On the caller's own agenda, so that a long row of tasks that complete themselves needs no deep stack.
    Run& run = request.objects->run;
    const Task* task = run.root.tasks.find(request.text("id"));
    if (!task) fail(Fault::NotFound, "Could not find a task with id '{}'.", request.text("id"));
    require_active(*task, "complete");
    complete_with(run, *task, completion);
}

template <Delivery::Form form>
void hand_over(const Request& request) {
    const std::string name = form == Delivery::Form::Trigger ? "" : request.text("event");
    deliver(request.engine(), request.caller(), request.text("id"),
            {form, name, variables(request), transients(request)});
}

}  // namespace

const Queries& functions() {
    static const Queries table{
        {"start", start}, {"comment", comment}, {"links", list_links}, {"activeActivities", active_activities}};
    return table;
}

const Actions& edits() {
    static const Actions table{
        {"link", change_link},
        {"updateTask", edit_task},
        {"resolve", resolve},
        {"broadcast", broadcast_signal},
        {"claim", [](const Request& r) { claim_task(r.engine(), r.caller(), r.text("id"), r.maybe("userId")); }},
        {"delegate", [](const Request& r) { delegate_task(r.engine(), r.caller(), r.text("id"), r.text("userId")); }},
        {"updateInstance",
         [](const Request& r) {
             update_instance(r.engine(), r.caller(), r.text("id"),
                             {r.maybe("name"), r.maybe("businessKey"), r.maybe("businessStatus")});
         }},
    };
    return table;
}

const Actions& moves() {
    using Ids = std::vector<std::string>;
    static const Actions table{
        {"complete", complete},
        {"trigger", hand_over<Delivery::Form::Trigger>},
        {"message", hand_over<Delivery::Form::Message>},
        {"signal", hand_over<Delivery::Form::Signal>},
        {"cancel",
         [](const Request& r) { cancel_instances(r.engine(), r.caller(), {r.text("id")}, r.maybe("reason")); }},
        {"suspend",
         [](const Request& r) { suspend_instance(r.engine(), r.caller(), r.text("id"), r.flag("suspended")); }},
        {"move",
         [](const Request& r) {
             change_state(r.engine(), {r.caller()}, r.text("id"), r.body.at("from").get<Ids>(),
                          r.body.at("to").get<Ids>());
         }},
    };
    return table;
}

}  // namespace sluice::runtime::requests

/// What people read of approvals.
#include <map>

#include "api/v1/api.h"
#include "api/v1/approvals.h"
#include "api/v1/pages.h"
#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"
#include "runtime/commands/approvals/handovers.h"
#include "runtime/commands/approvals/offers.h"
#include "runtime/commands/steps.h"
#include "runtime/store/approvals.h"

namespace sluice::api {
namespace {

namespace store = runtime::store;
using runtime::Id;
using store::Folder;

void write_entry(JsonWriter& out, const runtime::LogEntry& entry) {
    out.begin_object().field("action", entry.action).field("operator", entry.user).field("comment", entry.comment);
    out.field("valid", entry.valid).field("time", entry.time).field_or_null("nodeId", entry.node_id);
    out.field("nodeName", entry.node_name).field_or_null("taskId", entry.task_id);
    write_texts(out, "targets", entry.targets);
    out.end_object();
}

JsonWriter& begin_task(JsonWriter& out, const store::FlowTask& task) {
    out.begin_object().field("id", task.id).field("name", task.name).field_or_null("nodeId", task.node_id);
    out.field("status", task.status).field("assignee", task.assignee).field("delegator", task.delegator);
    out.field("coSignTotal", task.total).field("coSignCompleted", task.completed).field("pathStatus", task.path_status);
    return out.field("createTime", task.create_time).field("dueTime", task.due_time).field("endTime", task.end_time);
}

JsonWriter& begin_instance(JsonWriter& out, const store::FlowInstance& instance) {
    out.begin_object().field("id", instance.id).field("processDefinitionId", instance.definition_id);
    out.field("processName", instance.process_name);
    out.field("name", instance.name).field("businessKey", instance.business_key).field("starter", instance.starter);
    out.field("status", instance.status).field("reason", instance.reason).field("resumeOn", instance.resume_on);
    return out.field("startTime", instance.start_time).field("endTime", instance.end_time);
}

Response show_log(const Call& call) {
    JsonWriter out;
    out.begin_object().key("entries").begin_array();
    for (const auto& entry : store::log_of(call.database(), runtime::resolve_instance(call.engine, call.id()))) {
        write_entry(out, entry);
    }
    return Response::json(out.end_array().end_object().take());
}

/// Each task with what was done to it, and then what was done to steps and to the instance as a whole.
Response show_timeline(const Call& call) {
    const Id id = runtime::resolve_instance(call.engine, call.id());
    const std::vector<store::FlowInstance> instances = store::flow_instances(call.database(), {id});
    if (instances.empty()) fail(Fault::NotFound, "Could not find a process instance with id {}.", quote(id));
    std::map<Id, std::vector<runtime::LogEntry>> entries;
    for (runtime::LogEntry& entry : store::log_of(call.database(), id))
        entries[entry.task_id].push_back(std::move(entry));

    JsonWriter out;
    const auto end_with_entries = [&](const Id& task_id) {
        out.key("entries").begin_array();
        for (const runtime::LogEntry& entry : entries[task_id]) write_entry(out, entry);
        out.end_array().end_object();
    };
    begin_instance(out, instances.front()).key("tasks").begin_array();
    for (const store::FlowTask& task : store::flow_tasks_of(call.database(), id)) {
        begin_task(out, task);
        end_with_entries(task.id);
    }
    out.end_array();
    end_with_entries({});
    return Response::json(out.take());
}

void write_tasks(JsonWriter& out, const Call& call, const std::vector<Id>& ids) {
    const std::vector<store::FlowTask> tasks = store::flow_tasks(call.database(), ids);
    std::vector<Id> instance_ids;
    instance_ids.reserve(tasks.size());
    for (const store::FlowTask& task : tasks) instance_ids.push_back(task.instance_id);
    std::map<Id, store::FlowInstance> instances;
    for (const auto& instance : store::flow_instances(call.database(), instance_ids))
        instances.emplace(instance.id, instance);
    for (const store::FlowTask& task : tasks) {
        begin_task(out, task).key("instance");
        const auto instance = instances.find(task.instance_id);
        instance == instances.end() ? out.null() : begin_instance(out, instance->second).end_object();
        out.end_object();
    }
}

runtime::TaskOffer offer_on(const Call& call, const store::FlowTask& task) {
    const auto offer = task.end_time ? runtime::offer_on_past_task : runtime::offer_on_task;
    return offer(call.engine, actor_of(call, Body("")), task.id);
}

/// A task that the caller has no part in is refused just like one that does not exist.
Response show_task(const Call& call) {
    const std::vector<store::FlowTask> tasks = store::flow_tasks(call.database(), {printable(call.id())});
    const runtime::TaskOffer offer = tasks.empty() ? runtime::TaskOffer() : offer_on(call, tasks.front());
    const auto may_see = [&](const store::FlowTask& task) {
        return call.is_operator() || !offer.verbs.empty() || task.assignee == call.user ||
               store::takes_part(call.database(), task.instance_id, call.user.value_or(""));
    };
    if (tasks.empty() || !may_see(tasks.front()))
        fail(Fault::NotFound, "You have no task with id {}.", quote(call.id()));

    JsonWriter out;
    begin_task(out, tasks.front()).field("decides", offer.decides).field("resubmits", offer.resubmits);
    write_texts(out, "actions", offer.verbs);
    write_texts(out, "removableSigners", offer.removable);
    const auto instances = store::flow_instances(call.database(), {tasks.front().instance_id});
    out.key("instance");
    instances.empty() ? out.null() : begin_instance(out, instances.front()).end_object();
    return Response::json(out.end_object().take());
}

Endpoint listing(Folder folder) {
    return [folder](const Call& call) {
        const Window window(call);
        const store::FolderPage page =
            store::folder_page(call.database(), folder, call.user.value_or(""), call.tenant, window.start, window.size);
        JsonWriter out;
        out.begin_object().field("total", page.total).field("start", window.start).key("data").begin_array();
        if (folder == Folder::ToDo || folder == Folder::Done) {
            write_tasks(out, call, page.ids);
        } else {
            for (const auto& instance : store::flow_instances(call.database(), page.ids))
                begin_instance(out, instance).end_object();
        }
        return Response::json(out.end_array().end_object().take());
    };
}

void is_self(const Call& call) {
    if (call.id() != call.user) fail(Fault::Forbidden, "Other people's absences need the operator privilege.");
}

Response show_absence(const Call& call) {
    const auto absences = store::absences(call.database());
    const auto found = absences.find(call.id());
    if (found == absences.end()) fail(Fault::NotFound, "{} has set no absence.", quote(call.id()));
    JsonWriter out;
    out.begin_object().field("to", found->second.deputy).field("from", found->second.start);
    return Response::json(out.field("until", found->second.end).end_object().take());
}

Response set_absence(const Call& call) {
    const Body body = call.body();
    const runtime::MaybeTime until = body.time("until");
    if (!until) fail(Fault::Invalid, "'until' is required");
    runtime::set_absence(
        call.engine, call.caller(), call.id(),
        runtime::Absence{body.required_text("to"), body.time("from").value_or(call.engine.clock().now()), *until});
    return show_absence(call);
}

}  // namespace

void add_inbox(Router& router) {
    router.add("GET instances/{}/log", show_log);
    router.add("GET instances/{}/timeline", show_timeline);
    router.add("GET tasks/{}", show_task).access = Access::User;
    router.add("GET inbox/todo", listing(Folder::ToDo)).access = Access::User;
    router.add("GET inbox/done", listing(Folder::Done)).access = Access::User;
    router.add("GET inbox/started", listing(Folder::Started)).access = Access::User;
    router.add("GET inbox/copied", listing(Folder::Copied)).access = Access::User;
    router.add("GET users/{}/absence", show_absence);
    router.add("PUT users/{}/absence", set_absence);
    router.add("DELETE users/{}/absence", [](const Call& call) {
        runtime::set_absence(call.engine, call.caller(), call.id(), std::nullopt);
        return Response::empty(204);
    });
    router.admit(is_self, {"GET users/{}/absence", "PUT users/{}/absence", "DELETE users/{}/absence"});
}

}  // namespace sluice::api

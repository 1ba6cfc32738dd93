#include "compat/importer/root_rows.h"

#include <algorithm>
#include <memory>
#include <set>

#include "compat/importer/values.h"
#include "runtime/store/layouts.h"

namespace sluice::importer {
namespace {

using namespace runtime;
using Of = RootStreams::Of;

constexpr std::string_view instance_columns =
    "id_ rev_ proc_def_id_ tenant_id_ start_time_ name_ business_key_ business_status_ start_user_id_ start_act_id_";
constexpr std::string_view task_columns =
    "id_ rev_ execution_id_ proc_inst_id_ proc_def_id_ parent_task_id_ task_def_key_ tenant_id_ name_ description_"
    " assignee_ owner_ category_ form_key_ claimed_by_ priority_ due_date_ claim_time_ scope_type_";
constexpr std::string_view variable_columns =
    "rev_ execution_id_ proc_inst_id_ task_id_ scope_id_ sub_scope_id_ scope_type_";
constexpr std::string_view link_columns = "id_ type_ user_id_ group_id_ task_id_ proc_inst_id_ scope_type_";

std::string both(std::string_view columns, std::string_view more) { return fmt::format("{} {}", columns, more); }

bool is_of_a_process(const Selection& row, std::string_view column = "scope_type_") {
    const std::string_view scope = row.cell(column).view();
    return scope.empty() || scope.starts_with("bpmn") || scope == "task";
}

void read_identity(const Selection& row, Row& into) {
    into.id = row.word("id_");
    into.revision = std::max(row.number("rev_"), 1);
}

bool is_suspended(const Selection& row) { return row.number("suspension_state_") == 2; }

void read_instance(const Selection& row, Execution& instance) {
    read_identity(row, instance);
    instance.definition_id = row.word("proc_def_id_");
    instance.tenant = row.word("tenant_id_");
    instance.name = row.text("name_");
    instance.business_key = row.text("business_key_");
    instance.business_status = row.text("business_status_");
    instance.start_user = row.text("start_user_id_");
    instance.start_activity_id = row.word("start_act_id_");
}

void read_task(const Selection& row, Task& task) {
    read_identity(row, task);
    task.execution_id = row.word("execution_id_");
    task.instance_id = row.word("proc_inst_id_");
    task.definition_id = row.word("proc_def_id_");
    task.parent_task_id = row.word("parent_task_id_");
    task.key = row.word("task_def_key_");
    task.tenant = row.word("tenant_id_");
    task.name = row.text("name_");
    task.description = row.text("description_");
    task.assignee = row.text("assignee_");
    task.owner_user = row.text("owner_");
    task.category = row.text("category_");
    task.form_key = row.text("form_key_");
    task.claimed_by = row.text("claimed_by_");
    task.priority = row.number("priority_");
    task.due_date = row.time("due_date_");
    task.claim_time = row.time("claim_time_");
}

void add_executions(const Source& source, RootStreams& streams, SourceRoot& root) {
    Selection running(source, "act_ru_execution",
                      both(instance_columns,
                           "proc_inst_id_ parent_id_ super_exec_ act_id_ is_active_ is_scope_"
                           " is_mi_root_ is_event_scope_ suspension_state_ root_proc_inst_id_"));
    streams.add("act_ru_execution", std::move(running), Of::RunningWork, "t.proc_inst_id_", [&](const Selection& row) {
        Execution& execution = root.executions.emplace_back();
        read_instance(row, execution);
        execution.start_time = row.time("start_time_").value_or(Time());
        execution.instance_id = row.word("proc_inst_id_");
        execution.parent_id = row.word("parent_id_");
        execution.caller_id = row.word("super_exec_");
        execution.root_id = row.word("root");
        execution.activity_id = row.word("act_id_");
        execution.active = row.flag("is_active_");
        execution.scope = row.flag("is_scope_");
        execution.loop_root = row.flag("is_mi_root_");
        execution.event_scope = row.flag("is_event_scope_");
        execution.suspended = is_suspended(row);
        return true;
    });
    Selection past(source, "act_hi_procinst",
                   both(instance_columns, "end_time_ duration_ end_act_id_ super_process_instance_id_ delete_reason_"));
    streams.add("act_hi_procinst", std::move(past), Of::History, "t.id_", [&](const Selection& row) {
        PastInstance& instance = root.past_instances.emplace_back();
        read_instance(row, instance);
        std::tie(instance.start_time, instance.end_time) = row.span();
        instance.instance_id = instance.id;
        instance.end_activity_id = row.word("end_act_id_");
        instance.caller_instance_id = row.word("super_process_instance_id_");
        instance.delete_reason = row.text("delete_reason_");
        return true;
    });
}

void add_tasks(const Source& source, RootStreams& streams, SourceRoot& root) {
    constexpr std::string_view owner = "coalesce(t.proc_inst_id_, t.id_)";
    Selection running(source, "act_ru_task", both(task_columns, "create_time_ delegation_ suspension_state_"));
    running.add("children", "s.children")
        .join(fmt::format("left join (select parent_task_id_, count(*) as children from {} group by parent_task_id_) s"
                          " on s.parent_task_id_ = t.id_",
                          running.table().sql));
    streams.add("act_ru_task", std::move(running), Of::RunningWork, owner, [&](const Selection& row) {
        if (!is_of_a_process(row)) return false;
        Task& task = root.tasks.emplace_back();
        read_task(row, task);
        task.create_time = task.update_time = row.time("create_time_").value_or(Time());
        if (row.word("delegation_") == "PENDING") task.delegation = Delegation::Pending;
        if (row.word("delegation_") == "RESOLVED") task.delegation = Delegation::Resolved;
        task.suspended = is_suspended(row);
        task.sub_tasks = row.number("children");
        return true;
    });
    Selection past(
        source, "act_hi_taskinst",
        both(task_columns, "start_time_ end_time_ duration_ last_updated_time_ completed_by_ delete_reason_"));
    streams.add("act_hi_taskinst", std::move(past), Of::History, owner, [&](const Selection& row) {
        if (!is_of_a_process(row)) return false;
        PastTask& task = root.past_tasks.emplace_back();
        read_task(row, task);
        std::tie(task.create_time, task.end_time) = row.span();
        task.update_time = row.time("last_updated_time_").value_or(task.end_time.value_or(task.create_time));
        task.completed_by = row.text("completed_by_");
        task.delete_reason = row.text("delete_reason_");
        return true;
    });
}

/// `running` has the ids of the root's running variables. History repeats their values, which are read only once.
void add_variables(const Source& source, RootStreams& streams, std::string_view table, Of of,
                   std::vector<SourceVariable>& into, Remarks& notices, const std::shared_ptr<std::set<Id>>& running) {
    Selection rows(source, table,
                   fmt::format("{} {} type_ var_type_ meta_info_ create_time_ last_updated_time_", value_columns,
                               variable_columns));
    rows.add_content("bytearray_id_");
    const auto take = [&into, &notices, of, running](const Selection& row) {
        SourceVariable variable;
        variable.task_id = row.word("task_id_");
        variable.instance_id = row.word("proc_inst_id_");
        if (variable.instance_id.empty() && variable.task_id.empty()) variable.instance_id = row.word("scope_id_");
        if (!is_of_a_process(row) || (variable.instance_id.empty() && variable.task_id.empty())) return false;
        read_identity(row, variable);
        variable.name = row.word("name_");
        variable.execution_id = row.word("execution_id_");
        variable.collector_id = row.word("sub_scope_id_");
        variable.scope_type = row.word("scope_type_");
        variable.meta_info = row.text("meta_info_");
        variable.create_time = row.time("create_time_").value_or(Time());
        variable.update_time = row.time("last_updated_time_").value_or(variable.create_time);
        variable.type = row.word(of == Of::History ? "var_type_" : "type_");
        if (of == Of::RunningWork) {
            if (into.empty()) running->clear();
            running->insert(variable.id);
        }
        if (of == Of::RunningWork || !running->contains(variable.id))
            variable.value = read_value(row, variable.type, notices);
        if (!is_known_type(variable.type)) {
            variable.text = row.text("text_");
            variable.text2 = row.text("text2_");
        }
        into.push_back(std::move(variable));
        return true;
    };
    streams.add(table, std::move(rows), of, "coalesce(t.proc_inst_id_, t.task_id_, t.scope_id_)", take);
}

void add_links(const Source& source, RootStreams& streams, std::string_view table, Of of, std::vector<Link>& into) {
    const bool running = of == Of::RunningWork;
    Selection rows(source, table, both(link_columns, "proc_def_id_ create_time_"));
    rows.add("task", "k.id_")
        .add("task_scope", "k.scope_type_")
        .join(fmt::format("left join {} k on k.id_ = t.task_id_",
                          source.table(running ? "act_ru_task" : "act_hi_taskinst").sql));
    if (!running) rows.add("task_instance", "k.proc_inst_id_");
    const std::string owner =
        fmt::format("coalesce(k.proc_inst_id_, t.task_id_, t.proc_inst_id_{})", running ? ", t.proc_def_id_" : "");
    streams.add(table, std::move(rows), of, owner, [&into](const Selection& row) {
        Link link;
        link.id = row.word("id_");
        link.type = row.word("type_");
        link.user = row.word("user_id_");
        link.group = row.word("group_id_");
        link.task_id = row.word("task_id_");
        link.instance_id = row.word(link.task_id.empty() ? "proc_inst_id_" : "task_instance");
        link.definition_id = row.word("proc_def_id_");
        link.create_time = row.time("create_time_").value_or(Time());
        if (link.owner().empty() || link.task_id != row.cell("task").view() || !is_of_a_process(row, "task_scope"))
            return false;
        into.push_back(std::move(link));
        return true;
    });
}

void add_jobs(const Source& source, RootStreams& streams, JobState state, SourceRoot& root) {
    const std::string_view table = store::table_of(state);
    Selection rows(source, table,
                   "id_ rev_ type_ handler_type_ handler_cfg_ repeat_ category_ element_id_ element_name_ execution_id_"
                   " process_instance_id_ proc_def_id_ correlation_id_ tenant_id_ exclusive_ retries_ duedate_"
                   " create_time_ exception_msg_ exception_stack_id_ custom_values_id_ lock_owner_ lock_exp_time_"
                   " scope_type_");
    rows.add_content("exception_stack_id_").add_content("custom_values_id_");
    // The job that delivers a signal or message names only the subscription.
    rows.join(fmt::format("left join {} s on t.handler_type_ = 'event' and s.id_ = t.handler_cfg_",
                          source.table("act_ru_event_subscr").sql));
    const auto take = [&root, state](const Selection& row) {
        if (!is_of_a_process(row)) return false;
        SourceJob& job = root.jobs.emplace_back();
        read_identity(row, job);
        job.state = state;
        if (row.word("type_") == "timer") job.type = JobType::Timer;
        if (row.word("type_") == "externalWorker") job.type = JobType::Worker;
        job.handler = row.word("handler_type_");
        job.configuration = row.text("handler_cfg_");
        job.repeat = row.text("repeat_");
        job.category = row.text("category_");
        job.element_id = row.word("element_id_");
        job.element_name = row.text("element_name_");
        job.execution_id = row.word("execution_id_");
        job.instance_id = row.word("process_instance_id_");
        job.definition_id = row.word("proc_def_id_");
        job.correlation_id = row.word("correlation_id_");
        job.tenant = row.word("tenant_id_");
        job.exclusive = row.flag("exclusive_");
        job.retries = row.number("retries_");
        job.due_date = row.time("duedate_");
        job.create_time = row.time("create_time_").value_or(job.due_date.value_or(Time()));
        job.failure = row.text("exception_msg_");
        job.failure_details = row.content("exception_stack_id_");
        if (job.failure_details && !job.failure) job.failure = "";
        job.custom_values = row.content("custom_values_id_");
        job.lock_owner = row.text("lock_owner_");
        job.lock_expiry = row.time("lock_exp_time_");
        job.scope_type = row.word("scope_type_");
        return true;
    };
    streams.add(table, std::move(rows), Of::RunningWork,
                "coalesce(s.proc_inst_id_, s.proc_def_id_, t.process_instance_id_, t.proc_def_id_, t.id_)", take);
}

void add_subscriptions(const Source& source, RootStreams& streams, SourceRoot& root) {
    Selection rows(source, "act_ru_event_subscr",
                   "id_ rev_ event_type_ event_name_ activity_id_ tenant_id_ configuration_ execution_id_ proc_inst_id_"
                   " proc_def_id_ created_ scope_type_");
    const auto take = [&root](const Selection& row) {
        if (!is_of_a_process(row)) return false;
        Subscription& subscription = root.subscriptions.emplace_back();
        read_identity(row, subscription);
        subscription.type = row.word("event_type_");
        subscription.name = row.word("event_name_");
        subscription.activity_id = row.word("activity_id_");
        subscription.tenant = row.word("tenant_id_");
        subscription.configuration = row.text("configuration_");
        subscription.execution_id = row.word("execution_id_");
        subscription.instance_id = row.word("proc_inst_id_");
        subscription.definition_id = row.word("proc_def_id_");
        subscription.create_time = row.time("created_").value_or(Time());
        return true;
    };
    streams.add("act_ru_event_subscr", std::move(rows), Of::RunningWork,
                "coalesce(t.proc_inst_id_, t.proc_def_id_, t.id_)", take);
}

void add_activities(const Source& source, RootStreams& streams, std::string_view table, Of of, SourceRoot& root) {
    Selection rows(
        source, table,
        "id_ proc_inst_id_ proc_def_id_ execution_id_ task_id_ call_proc_inst_id_ act_id_ act_type_ tenant_id_"
        " act_name_ assignee_ delete_reason_ start_time_ end_time_ duration_ transaction_order_");
    streams.add(table, std::move(rows), of, "t.proc_inst_id_", [&root, of](const Selection& row) {
        const auto [start, end] = row.span();
        root.activities.push_back({row.word("id_"), row.word("proc_inst_id_"), row.word("proc_def_id_"),
                                   row.word("execution_id_"), row.word("task_id_"), row.word("call_proc_inst_id_"),
                                   row.word("act_id_"), row.word("act_type_"), row.word("tenant_id_"),
                                   row.text("act_name_"), row.text("assignee_"), row.text("delete_reason_"), start, end,
                                   row.number("transaction_order_"), of == Of::History});
        return true;
    });
}

}  // namespace

void stream_root_rows(const Source& source, RootStreams& streams, SourceRoot& root, Remarks& notices) {
    add_executions(source, streams, root);
    add_tasks(source, streams, root);
    const auto running = std::make_shared<std::set<Id>>();
    add_variables(source, streams, "act_ru_variable", Of::RunningWork, root.variables, notices, running);
    add_variables(source, streams, "act_hi_varinst", Of::History, root.past_variables, notices, running);
    add_links(source, streams, "act_ru_identitylink", Of::RunningWork, root.links);
    add_links(source, streams, "act_hi_identitylink", Of::History, root.past_links);
    for (const JobState state : store::job_states) add_jobs(source, streams, state, root);
    add_subscriptions(source, streams, root);
    add_activities(source, streams, "act_hi_actinst", Of::History, root);
    add_activities(source, streams, "act_ru_actinst", Of::RunningWork, root);
}

}  // namespace sluice::importer

#include "runtime/store/lists/runtime_lists.h"

#include "runtime/store/history_levels.h"
#include "runtime/store/tenants.h"

namespace sluice::runtime::store {
namespace {

constexpr std::string_view of_instance = "v.execution_id_ = v.proc_inst_id_ and v.task_id_ is null";

/// The instance `?` and all that it called, at any depth.
constexpr std::string_view family =
    "with recursive family (id) as (select ? collate \"C\" union select id_ from act_hi_procinst, family"
    " where super_process_instance_id_ = id) select id from family";

std::string links(std::string_view columns, std::string_view condition) {
    return fmt::format("select {} from act_ru_identitylink l where {}", columns, condition);
}

/// Whether the row is the `column` of a link that meets the condition. In history, that must name a user or group `?`.
std::string is_linked(bool historic, std::string_view column, std::string_view condition) {
    const std::string open = links(column, condition);
    if (!historic) return fmt::format("t.id_ in ({})", open);
    return among_unpacked("id_",
                          fmt::format("{} and l.{} union all"
                                      " select {} from sluice_past_link l where sluice_may_hold(packed_, ?) and {}",
                                      open, link_is_kept(), column, condition));
}

/// Whether an open task has the user `?` as its assignee or owner, or is one of `others`. An OR would use no index.
std::string is_held_or_among(std::string_view others) {
    return fmt::format("t.id_ in (select id_ from act_ru_task where assignee_ = ? or owner_ = ? union all {})", others);
}

/// The `columns` of the links that meet the condition and name the user `?`, or one of that user's groups.
std::string links_to_user(std::string_view columns, std::string_view condition) {
    const auto to = [&](std::string_view whom) { return links(columns, fmt::format("{} and {}", condition, whom)); };
    return to("l.user_id_ = ?") + " union all " +
           to("l.group_id_ = any(array(select group_id_ from sluice_member where user_id_ = ?))");
}

constexpr std::string_view is_candidacy = "l.type_ = 'candidate'";
constexpr std::string_view is_offer = "l.offered_since_ is not null";
constexpr std::string_view hit_columns = "task_id_ as id_, offered_since_ as create_time_";

/// The unassigned tasks for which the user `?` is a candidate.
std::string offered_tasks() { return links_to_user("task_id_", is_offer); }

Filter candidate_group(bool historic, std::string_view comparison, Argument argument) {
    const auto of_group = [&](std::string_view kind) { return fmt::format("{} and l.group_id_ {}", kind, comparison); };
    return {.argument = argument,
            .sql = is_linked(historic, "task_id_", of_group(is_candidacy)),
            .unassigned = true,
            .costly = historic,
            .hits = historic ? "" : links(hit_columns, of_group(is_offer))};
}

/// Goes by way of the instance, which has an index.
std::string in_execution(std::string_view column) {
    return fmt::format("t.{} = ? and t.proc_inst_id_ = (select proc_inst_id_ from act_ru_execution where id_ = ?)",
                       column);
}

List<Job> job_list(JobState state) {
    List<Job> list(blank_job(state));
    list.noun = "a job";
    list.from = table_of(state);
    const bool lockable = is_lockable(state);
    const std::string retries = state == JobState::Dead ? "0::integer" : "t.retries_";
    list.key("id", "id_")
        .key("processInstanceId", "process_instance_id_")
        .flag("withoutProcessInstanceId", "t.process_instance_id_ is null")
        .equal("executionId", "execution_id_")
        .equal("processDefinitionId", "proc_def_id_")
        .equal("elementId", "element_id_")
        .equal("elementName", "element_name_")
        .equal("handlerType", "handler_type_")
        .one_of("handlerTypes", "handler_type_")
        .flag("timersOnly", "t.type_ = 'timer'")
        .flag("messagesOnly", "t.type_ = 'message'")
        .period("due", "duedate_")
        .flag("withException", "t.exception_msg_ is not null")
        .equal("exceptionMessage", "exception_msg_")
        .flag("withRetriesLeft", retries + " > 0")
        .flag("noRetriesLeft", retries + " <= 0")
        .flag("locked", lockable ? "t.lock_owner_ is not null" : "false")
        .flag("unlocked", lockable ? "t.lock_owner_ is null" : "true")
        .foreign("scopeType scopeId subScopeId scopeDefinitionId")
        .tenant();
    if (state == JobState::Timer || state == JobState::Dead) {
        list.flag("executable", "t.duedate_ is null or t.duedate_ <= now() at time zone 'UTC'");
    }
    list.sorts.insert({{"id", "t.id_"},
                       {"dueDate", "t.duedate_"},
                       {"createTime", "t.create_time_"},
                       {"executionId", "t.execution_id_"},
                       {"processInstanceId", "t.process_instance_id_"},
                       {"retries", retries}});
    list.default_sort = "id";
    return list;
}

}  // namespace

const List<Deployment>& deployments() {
    static const auto list = [] {
        List<Deployment> made;
        made.noun = "a deployment";
        made.from = "act_re_deployment";
        made.text("name", "t.name_")
            .text("category", "t.category_")
            .where("categoryNotEquals", "t.category_ is distinct from ?")
            .text("parentDeploymentId", "t.parent_deployment_id_")
            .tenant();
        made.sorts.insert({{"id", "t.id_"}, {"name", "t.name_"}, {"deployTime", "t.deploy_time_"}});
        made.default_sort = "id";
        return made;
    }();
    return list;
}

const List<Definition>& definitions() {
    static const auto list = [] {
        List<Definition> made;
        made.noun = "a process definition";
        made.from = "act_re_procdef";
        made.key("definitionId", "id_")
            .text("key", "t.key_")
            .text("name", "t.name_")
            .text("category", "t.category_")
            .where("categoryNotEquals", "t.category_ is distinct from ?")
            .text("resourceName", "t.resource_name_")
            .equal("version", "version_", Argument::Integer)
            .flag("suspended", "t.suspension_state_ = 2", "t.suspension_state_ = 1")
            .flag("latest",
                  "not exists (select from act_re_procdef d where d.key_ = t.key_"
                  " and d.tenant_id_ = t.tenant_id_ and d.version_ > t.version_)")
            .key("deploymentId", "deployment_id_")
            .where("parentDeploymentId",
                   "t.deployment_id_ in (select id_ from act_re_deployment where parent_deployment_id_ = ?)")
            .where("startableByUser",
                   fmt::format("t.id_ in ({})", links_to_user("proc_def_id_", "l.proc_def_id_ is not null")))
            .tenant();
        made.sorts.insert({{"id", "t.id_"},
                           {"key", "t.key_"},
                           {"name", "t.name_"},
                           {"category", "t.category_"},
                           {"version", "t.version_"},
                           {"deploymentId", "t.deployment_id_"}});
        // An older version may lack an approval that the newest has.
        made.own = made.filters.at("startableByUser").sql + " and " + made.filters.at("latest").sql;
        made.default_sort = "name";
        return made;
    }();
    return list;
}

void add_instance_filters(Listing& list) {
    list.noun = "a process instance";
    const std::string_view active =
        "t.id_ in (select proc_inst_id_ from act_ru_execution where visit_open_"
        " and visit_start_ is not null and act_id_ = {})";
    list.key("id processInstanceId", "id_")
        .one_of("processInstanceIds", "id_")
        .text("name processInstanceName", "t.name_")
        .text("businessKey processBusinessKey", "t.business_key_")
        .text("businessStatus processBusinessStatus", "t.business_status_")
        .definition()
        .equal("startedBy", "start_user_id_")
        .period("started", "start_time_", true)
        .where("activeActivityId", fmt::format(fmt::runtime(active), "?"))
        .where("activeActivityIds", fmt::format(fmt::runtime(active), "any(?)"), Argument::Texts)
        .add("involvedUser", {.argument = Argument::Text,
                              .sql = is_linked(list.historic, "proc_inst_id_", "l.user_id_ = ? and l.task_id_ is null"),
                              .costly = list.historic})
        .equal("superProcessInstanceId parentScopeId", "super_process_instance_id_")
        .where("subProcessInstanceId", "t.id_ = (select super_process_instance_id_ from act_hi_procinst where id_ = ?)")
        .where("rootScopeId", fmt::format("t.id_ <> ? and t.id_ in ({})", family))
        .flag("excludeSubprocesses", "t.super_process_instance_id_ is null")
        .foreign("callbackId callbackType parentCaseInstanceId")
        .tenant();
    list.own = fmt::format(
        "t.id_ in ({} union all select id_ from sluice_past_instance where start_user_id_ = ?"
        " union all select proc_inst_id_ from act_ru_task t where {}"
        " union all select proc_inst_id_ from sluice_past_task where assignee_ = ?"
        " union all select instance_id from sluice_log where action = 'COPY' and targets @> array[?])",
        links("proc_inst_id_", "l.user_id_ = ? and l.type_ = 'starter'"), is_held_or_among(offered_tasks()));
    list.variable_groups["variables"] = {"id_", "proc_inst_id_", std::string(of_instance)};
    list.sorts.insert({{"processDefinitionId", "t.proc_def_id_"},
                       {"startTime", "t.start_time_"},
                       {"businessKey", "t.business_key_"}});
}

const List<PastInstance>& instances() {
    static const auto list = [] {
        List<PastInstance> made;
        made.from =
            "(select *, null::timestamp as end_time_, null as end_act_id_, null as delete_reason_,"
            " case when super_exec_ is not null then"
            " (select proc_inst_id_ from act_ru_execution caller where caller.id_ = e.super_exec_)"
            " end as super_process_instance_id_ from act_ru_execution e where parent_id_ is null)";
        add_instance_filters(made);
        made.flag("suspended", "t.suspension_state_ = 2", "t.suspension_state_ = 1");
        made.sorts.insert(
            {{"id", "t.id_"},
             {"processDefinitionKey", "(select key_ from act_re_procdef d where d.id_ = t.proc_def_id_)"}});
        made.default_sort = "id";
        return made;
    }();
    return list;
}

const List<Execution>& executions() {
    static const auto list = [] {
        List<Execution> made;
        made.noun = "an execution";
        made.from = "act_ru_execution";
        const std::string_view subscribed =
            "t.id_ in (select execution_id_ from act_ru_event_subscr where event_type_ = '{}' and event_name_ = ?)";
        made.key("id", "id_")
            .key("processInstanceId", "proc_inst_id_")
            .equal("processInstanceBusinessKey processBusinessKey", "business_key_")
            .definition()
            .where("activityId", "t.act_id_ = ? and t.is_active_")
            .where("parentId", in_execution("parent_id_"))
            .where("messageEventSubscriptionName", fmt::format(fmt::runtime(subscribed), "message"))
            .where("signalEventSubscriptionName", fmt::format(fmt::runtime(subscribed), "signal"))
            .tenant();
        made.variable_groups = {
            {"variables", {"id_", "execution_id_", "v.task_id_ is null"}},
            {"processInstanceVariables", {"proc_inst_id_", "proc_inst_id_", std::string(of_instance)}}};
        made.sorts.insert({{"processInstanceId", "t.proc_inst_id_"},
                           {"processDefinitionId", "t.proc_def_id_"},
                           {"processDefinitionKey", instances().sorts.at("processDefinitionKey")}});
        made.default_sort = "processInstanceId";
        return made;
    }();
    return list;
}

void add_task_filters(Listing& list) {
    list.noun = "a task";
    const std::string with_key = fmt::format("t.proc_inst_id_ in (select id_ from {} i where {{}})",
                                             list.historic ? "act_hi_procinst" : "act_ru_execution");
    list.add("candidateGroup taskCandidateGroup", candidate_group(list.historic, "= ?", Argument::Text));
    list.key("taskId", "id_")
        .key("processInstanceId", "proc_inst_id_")
        .where("processInstanceIdWithChildren rootScopeId", fmt::format("t.proc_inst_id_ in ({})", family))
        .equal("parentScopeId", "proc_inst_id_")
        .flag("withoutProcessInstanceId", "t.proc_inst_id_ is null")
        .text("processInstanceBusinessKey processBusinessKey", "i.business_key_", with_key)
        .equal("executionId", "execution_id_")
        .definition()
        .text("name taskName", "t.name_")
        .text("description taskDescription", "t.description_")
        .text("assignee taskAssignee", "t.assignee_")
        .text("owner taskOwner", "t.owner_")
        .text("taskDefinitionKey", "t.task_def_key_")
        .one_of("taskDefinitionKeys", "task_def_key_")
        .equal("category taskCategory", "category_")
        .one_of("categoryIn taskCategoryIn", "category_")
        .where("categoryNotIn taskCategoryNotIn", "t.category_ <> all(?)", Argument::Texts)
        .flag("withoutCategory taskWithoutCategory", "t.category_ is null")
        .equal("priority taskPriority", "priority_", Argument::Integer)
        .where("minimumPriority taskMinPriority", "t.priority_ >= ?", Argument::Integer)
        .where("maximumPriority taskMaxPriority", "t.priority_ <= ?", Argument::Integer)
        .equal("dueDate", "due_date_", Argument::Time)
        .period("due", "due_date_")
        .period("dueDate", "due_date_")
        .flag("withoutDueDate", "t.due_date_ is null")
        .equal("parentTaskId", "parent_task_id_")
        .foreign("scopeId scopeDefinitionId scopeType propagatedStageInstanceId")
        .tenant();
    const std::string held_or = "t.assignee_ = ? or t.owner_ = ? or ";
    const std::string involved = list.historic ? held_or + is_linked(true, "task_id_", "l.user_id_ = ?")
                                               : is_held_or_among(links("task_id_", "l.user_id_ = ?"));
    list.add("involvedUser taskInvolvedUser", {.argument = Argument::Text, .sql = involved, .costly = list.historic});
    list.own =
        list.historic ? fmt::format("{}t.id_ in ({})", held_or, offered_tasks()) : is_held_or_among(offered_tasks());
    const VariableGroup of_process{"proc_inst_id_", "proc_inst_id_", std::string(of_instance)};
    list.variable_groups = {{"taskVariables", {"id_", "task_id_", "true"}},
                            {"processInstanceVariables", of_process},
                            {"processVariables", of_process}};
    list.sorts.insert({{"name", "t.name_"},
                       {"description", "t.description_"},
                       {"dueDate", "t.due_date_"},
                       {"priority", "t.priority_"},
                       {"executionId", "t.execution_id_"},
                       {"processInstanceId", "t.proc_inst_id_"},
                       {"assignee", "t.assignee_"},
                       {"owner", "t.owner_"}});
}

const List<Task>& tasks() {
    static const auto list = [] {
        List<Task> made;
        made.from = "act_ru_task";
        add_task_filters(made);
        made.flag("unassigned", "t.assignee_ is null")
            .add("delegationState",
                 {.argument = Argument::Text, .sql = "t.delegation_ = upper(?)", .choices = {"pending", "resolved"}})
            .add("candidateGroups candidateGroupIn", candidate_group(false, "= any(?)", Argument::Texts))
            .add("candidateUser", {.argument = Argument::Text,
                                   .sql = fmt::format("t.id_ in ({})", links_to_user("task_id_", is_candidacy)),
                                   .unassigned = true,
                                   .hits = links_to_user(hit_columns, is_offer)})
            .where(
                "candidateOrAssigned",
                fmt::format("t.id_ in (select id_ from act_ru_task where assignee_ = ? union all {})", offered_tasks()))
            .where("executionId", in_execution("execution_id_"))
            .equal("createdOn", "create_time_", Argument::Time)
            .period("created", "create_time_")
            .flag("excludeSubTasks", "t.parent_task_id_ is null")
            .flag("active", "t.suspension_state_ = 1", "t.suspension_state_ = 2");
        made.sorts.insert({{"id", "t.id_"}, {"createTime", "t.create_time_"}});
        made.default_sort = "id";
        return made;
    }();
    return list;
}

void add_variable_filters(Listing& list) {
    list.noun = "a variable instance";
    list.key("processInstanceId", "proc_inst_id_")
        .key("taskId", "task_id_")
        .equal("executionId", "execution_id_")
        .text("variableName", "t.name_")
        .flag("excludeTaskVariables", "t.task_id_ is null")
        .flag("excludeLocalVariables", "t.task_id_ is null and t.execution_id_ = t.proc_inst_id_");
    list.in_tenant = fmt::format("{} = ?", holders_tenant);
    list.variable_groups["variables"] = {};
    list.sorts = {{"variableName", "t.name_"}, {"processInstanceId", "t.proc_inst_id_"}};
    list.default_sort = "variableName";
}

const List<Variable>& variables() {
    static const auto list = [] {
        List<Variable> made;
        made.from = "act_ru_variable";
        add_variable_filters(made);
        made.where("executionId", in_execution("execution_id_"));
        return made;
    }();
    return list;
}

const List<Subscription>& subscriptions() {
    static const auto list = [] {
        List<Subscription> made;
        made.noun = "an event subscription";
        made.from = "act_ru_event_subscr";
        made.key("id", "id_")
            .equal("eventType", "event_type_")
            .equal("eventName", "event_name_")
            .equal("activityId", "activity_id_")
            .equal("executionId", "execution_id_")
            .where("processInstanceId", "coalesce(t.proc_inst_id_, t.proc_def_id_) = ? and t.execution_id_ is not null")
            .flag("withoutProcessInstanceId", "t.proc_inst_id_ is null")
            .equal("processDefinitionId", "proc_def_id_")
            .flag("withoutProcessDefinitionId", "t.proc_def_id_ is null")
            .period("created", "created_")
            .equal("configuration", "configuration_")
            .flag("withoutConfiguration", "t.configuration_ is null")
            .foreign("scopeId subScopeId scopeDefinitionId")
            .tenant();
        made.sorts.insert({{"id", "t.id_"},
                           {"created", "t.created_"},
                           {"executionId", "t.execution_id_"},
                           {"processInstanceId", "t.proc_inst_id_"},
                           {"processDefinitionId", "t.proc_def_id_"}});
        made.default_sort = "id";
        return made;
    }();
    return list;
}

const List<Job>& jobs(JobState state) {
    static const std::array lists{job_list(JobState::Ready), job_list(JobState::Timer), job_list(JobState::Suspended),
                                  job_list(JobState::Dead), job_list(JobState::External)};
    return lists.at(static_cast<std::size_t>(state));
}

const List<Job>& history_jobs() {
    static const auto list = [] {
        List<Job> made = job_list(JobState::Ready);
        made.noun = "a history job";
        made.condition = "false";
        return made;
    }();
    return list;
}

std::vector<Variable> variables_of(Database& database, const std::vector<Id>& instance_ids,
                                   const std::vector<Id>& task_ids, bool historic) {
    std::string sql;
    const auto add = [&](std::string_view table, std::string_view condition) {
        sql += fmt::format("{}select {} from {} t where {}{}", sql.empty() ? "" : " union all ",
                           select_list<Variable>(), table, condition, historic ? " and " + variable_is_kept() : "");
    };
    constexpr std::string_view own = "proc_inst_id_ = any($1) and execution_id_ = proc_inst_id_ and task_id_ is null";
    add("act_ru_variable", own);
    if (!task_ids.empty()) add("act_ru_variable", "task_id_ = any($2)");
    if (historic) add("sluice_past_variable", own);
    if (historic && !task_ids.empty()) {
        add("sluice_past_variable", "standalone_task_id_ = any($2)");
        add("sluice_past_variable",
            "task_id_ = any($2) and proc_inst_id_ = any(array("
            "select proc_inst_id_ from sluice_past_task where id_ = any($2)))");
    }
    return read_rows<Variable>(database.by_key.run(Query(sql, instance_ids, task_ids)));
}

std::vector<Link> links_of(Database& database, const Id& owner) {
    return read_rows<Link>(database.by_key.run(
        Query(fmt::format("select {0} from act_ru_identitylink t where task_id_ = $1"
                          " union all select {0} from act_ru_identitylink t where proc_inst_id_ = $1"
                          " union all select {0} from act_ru_identitylink t where proc_def_id_ = $1 order by 1",
                          select_list<Link>()),
              owner)));
}

std::vector<std::string> active_activities(Database& database, const Execution& execution) {
    return database.by_key
        .run(Query("with recursive own as (select * from act_ru_execution where proc_inst_id_ = $1),"
                   " below as (select * from own where id_ = $2 union all select own.* from own, below where "
                   "own.parent_id_ = below.id_)"
                   " select act_id_ from below where is_active_ and act_id_ is not null order by id_",
                   execution.instance_id, execution.id))
        .texts();
}

}  // namespace sluice::runtime::store

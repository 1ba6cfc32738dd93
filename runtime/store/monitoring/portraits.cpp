#include "runtime/store/monitoring/portraits.h"

#include <fmt/format.h>

namespace sluice::runtime::store {
namespace {

/// Of each list in the details, the newest so many. A loop or a multi-instance task can make any number.
constexpr int most_listed = 500;

/// `ids` is SQL for an array.
std::string summaries(std::string_view ids) {
    return fmt::format(R"(
        select t.id_ as id, (select run_id from sluice_run where process_instance_id = t.id_) as "runId",
               business_key_ as "businessKey", t.name_ as name, t.proc_def_id_ as "processDefinitionId",
               d.key_ as "processDefinitionKey", d.name_ as "processDefinitionName", d.version_ as version,
               sluice_instance_status(t.id_, root_id_) as status, start_user_id_ as starter,
               sluice_time_text(start_time_) as "startTime", sluice_time_text(end_time_) as "endTime",
               coalesce(delete_reason_, (select approval_::json -> 'hold' ->> 'reason' from act_ru_execution
                                         where id_ = t.id_)) as reason,
               array(select distinct coalesce(visit_name_, act_id_) from act_ru_execution
                     where proc_inst_id_ = t.id_ and visit_open_ and act_id_ is not null
                       and visit_type_ not in ('subProcess', 'boundaryEvent', 'startEvent')) as steps,
               (select max(exception_msg_) from act_ru_deadletter_job where process_instance_id_ = t.id_) as failure
        from sluice_instance t
        left join lateral (select * from act_re_procdef where id_ = t.proc_def_id_ limit 1) d on true
        where t.id_ = any({}) order by start_time_ desc, t.id_ desc)",
                       ids);
}

std::string as_array(std::string_view select) {
    return fmt::format("to_json(array(select row_to_json(shown) from ({}) shown))", select);
}

std::string newest(std::string_view select) { return as_array(fmt::format("{} limit {}", select, most_listed)); }

/// Open and closed, at any history level, and the tokens that are parked at joins.
/// The migration that creates sluice_pack describes the entries.
constexpr std::string_view all_visits = R"(
    select (v ->> 0)::integer as number, v ->> 4 as activity, v ->> 5 as type,
           case when v ->> 0 in (select jsonb_array_elements_text(undoing_::jsonb -> 0) from sluice_pack
                                 where proc_inst_id_ = $2 and undoing_ is not null) then 'undone'
                when v ->> 3 <> '0' then 'cancelled' else 'completed' end as state,
           sluice_after(first_time_, v -> 7) as start_time, sluice_after(first_time_, v -> 8) as end_time,
           v ->> 11 as assignee, v ->> 13 as reason
    from sluice_pack, jsonb_array_elements(visits_::jsonb) v where proc_inst_id_ = $1
    union all
    select visit_, act_id_, visit_type_, case when visit_open_ then 'open' else 'parked' end, visit_start_, null,
           visit_assignee_, null
    from act_ru_execution where proc_inst_id_ = $1 and act_id_ is not null
      and (visit_open_ or visit_type_ in ('parallelGateway', 'inclusiveGateway')))";

constexpr std::string_view path = R"(
    select activity as "activityId", count(*) filter (where state = 'completed') as completed,
           count(*) filter (where state in ('open', 'parked')) as open,
           count(*) filter (where state = 'cancelled') as cancelled
    from visits where state <> 'undone' group by activity)";

constexpr std::string_view visits = R"(
    select number, activity as "activityId", state, sluice_time_text(start_time) as "startTime",
           sluice_time_text(end_time) as "endTime", assignee, reason
    from visits where type <> 'sequenceFlow' and state <> 'parked' order by number desc)";

constexpr std::string_view attempts = R"(
    select node_id as "nodeId", attempt, status, nullif(executor, '') as executor, external_id as "externalId", message,
           sluice_time_text(create_time) as "createTime", sluice_time_text(update_time) as "updateTime"
    from async_task_record where process_instance_id = $1 order by create_time desc, attempt desc)";

constexpr std::string_view tasks = R"(
    select id_ as id, task_def_key_ as "activityId", assignee_ as assignee, sluice_time_text(due_date_) as "dueTime",
           array(select coalesce(user_id_, group_id_) from act_ru_identitylink
                 where task_id_ = t.id_ and type_ = 'candidate' order by 1) as candidates
    from act_ru_task t where proc_inst_id_ = $1 order by create_time_ desc)";

std::string jobs() {
    const auto from = [](std::string_view table, std::string_view state, std::string_view retries) {
        return fmt::format(R"(
            select id_ as id, element_id_ as "activityId", '{}' as state, {} as retries, exception_msg_ as message,
                   sluice_time_text(create_time_) as "createTime", sluice_time_text(duedate_) as "dueTime",
                   case when type_ = 'externalWorker' then handler_cfg_ end as topic
            from act_ru_{} where process_instance_id_ = $1)",
                           state, retries, table);
    };
    return fmt::format("{} union all {} union all {} union all {} union all {}", from("deadletter_job", "dead", "0"),
                       from("job", "ready", "retries_"), from("timer_job", "timer", "retries_"),
                       from("external_job", "external", "retries_"), from("suspended_job", "suspended", "retries_"));
}

constexpr std::string_view events = R"(
    select activity_id_ as "activityId", event_type_ as type, event_name_ as name from act_ru_event_subscr
    where coalesce(proc_inst_id_, proc_def_id_) = $1 and event_type_ <> 'compensate' order by created_ desc)";

constexpr std::string_view called_ids = R"(
    array(select id_ from act_ru_execution where root_proc_inst_id_ = $2 and super_exec_ is not null
            and super_exec_ = any(array(select id_ from act_ru_execution where proc_inst_id_ = $1))
          union all select id_ from sluice_past_instance where super_process_instance_id_ = $1))";

constexpr std::string_view caller_id = R"(coalesce(
    (select proc_inst_id_ from act_ru_execution where id_ = (select super_exec_ from act_ru_execution where id_ = $1)),
    (select super_process_instance_id_ from sluice_past_instance where id_ = $1)))";

}  // namespace

std::string summaries_as_json(Database& database, const std::vector<Id>& instance_ids) {
    static const std::string sql = fmt::format("select {}::text", as_array(summaries("$1")));
    return database.indexed_searches.run(Query(sql, instance_ids)).at(0).text();
}

Text details_as_json(Database& database, const Id& instance_id, const Id& root_id) {
    static const std::string sql = fmt::format(
        R"(with visits as materialized ({})
           select row_to_json(details)::text from (
               select summary.*, {} as "callerId", {} as path, {} as visits, {} as attempts, {} as tasks, {} as jobs,
                      {} as events, {} as called
               from ({}) summary) details)",
        all_visits, caller_id, as_array(path), newest(visits), newest(attempts), newest(tasks), newest(jobs()),
        newest(events), newest(summaries(called_ids)), summaries("array[$1]"));
    const Result row = database.indexed_searches.run(Query(sql, instance_id, root_id));
    return row.empty() ? Text() : row.at(0).text();
}

}  // namespace sluice::runtime::store

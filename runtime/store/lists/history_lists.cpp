#include "runtime/store/lists/history_lists.h"

#include <fmt/core.h>

#include "runtime/store/history_levels.h"
#include "runtime/store/lists/runtime_lists.h"

namespace sluice::runtime::store {
namespace {

/// What everything with a start and an end has.
void add_span(Listing& list) {
    list.flag("finished", "t.end_time_ is not null", "t.end_time_ is null");
    list.sorts.insert({{"startTime", "t.start_time_"},
                       {"endTime", "t.end_time_"},
                       {"duration", "t.duration_"},
                       {"processDefinitionId", "t.proc_def_id_"},
                       {"processInstanceId", "t.proc_inst_id_"}});
}

/// A filter on a text of each entry, which spares unpacking the packs that do not contain it.
Filter packed_text(std::string_view column) {
    return {.argument = Argument::Text,
            .sql = fmt::format("t.{} = ? and sluice_may_hold(t.packed_, ?)", column),
            .costly = true};
}

Outline::Range exactly(const std::string& column) { return {column, column}; }

Outline activity_outline() {
    // An open activity has no end, and so sorts after all that have.
    const auto or_never = [](std::string_view time) {
        return fmt::format("case when t.packed_ is null then 'infinity' else t.{} end", time);
    };
    return {"sluice_activity_outline",
            "t.proc_inst_id_ = any(?)",
            {"processDefinitionId", "finished", "tenantId", "tenantIdLike", "withoutTenantId"},
            {{"startTime", {"t.first_time_", "t.last_time_"}},
             {"endTime", {or_never("first_time_"), or_never("last_time_")}},
             {"processInstanceId", exactly("t.proc_inst_id_")},
             {"processDefinitionId", exactly("t.proc_def_id_")},
             {"tenantId", exactly("t.tenant_id_")}}};
}

Outline variable_outline() {
    return {"sluice_variable_outline",
            "t.proc_inst_id_ = any(?) or t.proc_inst_id_ is null",
            {"variableName", "variableNameLike"},
            {{"variableName", exactly("t.name_")}, {"processInstanceId", exactly("t.proc_inst_id_")}}};
}

}  // namespace

const List<PastInstance>& past_instances() {
    static const auto list = [] {
        List<PastInstance> made;
        made.from = "(select *, 1 as suspension_state_ from act_hi_procinst)";
        made.historic = true;
        add_instance_filters(made);
        add_span(made);
        made.period("finished", "end_time_", true);
        made.default_sort = "processInstanceId";
        return made;
    }();
    return list;
}

const List<PastTask>& past_tasks() {
    static const auto list = [] {
        List<PastTask> made;
        made.from = "act_hi_taskinst";
        made.historic = true;
        add_task_filters(made);
        add_span(made);
        made.text("taskDeleteReason", "t.delete_reason_")
            .flag("withoutDeleteReason", "t.delete_reason_ is null")
            .flag("processFinished", "t.proc_inst_id_ in (select id_ from sluice_past_instance)",
                  "t.proc_inst_id_ in (select id_ from act_ru_execution)")
            .equal("taskCreatedOn", "start_time_", Argument::Time)
            .period("taskCreated", "start_time_")
            .equal("taskCompletedOn", "end_time_", Argument::Time)
            .period("taskCompleted", "end_time_");
        made.sorts.insert({{"taskInstanceId", "t.id_"},
                           {"deleteReason", "t.delete_reason_"},
                           {"start", "t.start_time_"},
                           {"taskDefinitionKey", "t.task_def_key_"}});
        made.default_sort = "taskInstanceId";
        return made;
    }();
    return list;
}

const List<Activity>& activities() {
    static const auto list = [] {
        List<Activity> made;
        made.from = "sluice_activity";
        made.outline = activity_outline();
        made.historic = true;
        add_span(made);
        made.where("activityInstanceId",
                   "t.id_ = ? and t.proc_inst_id_ = (select sluice_visit_holder(?)) collate \"C\"")
            .add("activityId", packed_text("act_id_"))
            .add("activityName", packed_text("act_name_"))
            .add("activityType", packed_text("act_type_"))
            .add("executionId", packed_text("execution_id_"))
            .add("taskAssignee", packed_text("assignee_"))
            .equal("taskCompletedBy", "completed_by_")
            .flag("finished", "t.packed_ is not null", "t.packed_ is null")
            .equal("processInstanceId", "proc_inst_id_")
            .equal("processDefinitionId", "proc_def_id_")
            .tenant();
        made.sorts.insert({{"activityId", "t.act_id_"},
                           {"activityName", "t.act_name_"},
                           {"activityType", "t.act_type_"},
                           {"executionId", "t.execution_id_"},
                           {"activityInstanceId", "t.id_"}});
        made.default_sort = "startTime";
        return made;
    }();
    return list;
}

const List<Variable>& past_variables() {
    static const auto list = [] {
        List<Variable> made;
        made.from =
            "(select *, false as running_, null::integer as hash_ from sluice_past_variable union all"
            " select id_, rev_, proc_inst_id_, execution_id_, task_id_, name_, type_, bytearray_id_, double_, long_,"
            " text_, create_time_, last_updated_time_, sub_scope_id_, history_level_, task_id_, null, null, null,"
            " true, hash_"
            " from act_ru_variable where sub_scope_id_ is null and " +
            variable_is_kept() + ")";
        made.outline = variable_outline();
        made.historic = true;
        add_variable_filters(made);
        made.where("taskId",
                   "t.task_id_ = ? and (t.standalone_task_id_ = ?"
                   " or t.proc_inst_id_ = (select proc_inst_id_ from sluice_past_task where id_ = ?))")
            .where("executionId", "t.execution_id_ = ? and (t.proc_inst_id_ = ? or sluice_may_hold(t.packed_, ?))")
            .where("id",
                   "t.id_ = ? and (t.proc_inst_id_ = (select sluice_variable_holder(?)) collate \"C\""
                   " or t.standalone_task_id_ = (select sluice_variable_holder(?)) collate \"C\")");
        return made;
    }();
    return list;
}

}  // namespace sluice::runtime::store

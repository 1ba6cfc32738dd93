#include "compat/importer/row_counts.h"

#include <algorithm>

#include "runtime/store/layouts.h"

namespace sluice::importer {
namespace {

using namespace runtime;
using Counts = RootStreams::Counts;

void count_holders(const Task& task, Counts& rows) {
    rows["act_hi_identitylink"] += (task.assignee ? 1 : 0) + (task.owner_user ? 1 : 0);
}

void count_running(const Root& root, Counts& rows) {
    for (const Execution* execution : root.executions.all()) {
        ++rows["act_ru_execution"];
        if (execution->is_instance() && keeps_instances(execution->history)) ++rows["act_hi_procinst"];
        if (execution->visit.open && execution->visit.start && keeps_activities(execution->history))
            ++rows["act_hi_actinst"];
    }
    for (const Task* task : root.tasks.all()) {
        ++rows["act_ru_task"];
        if (!keeps_tasks(task->history)) continue;
        ++rows["act_hi_taskinst"];
        count_holders(*task, rows);
    }
    for (const Variable* variable : root.variables.all()) {
        ++rows["act_ru_variable"];
        if (variable->collector_id.empty() && keeps_activities(variable->history)) ++rows["act_hi_varinst"];
    }
    for (const Link* link : root.links.all()) {
        ++rows["act_ru_identitylink"];
        if (link->definition_id.empty() && keeps_links(link->history)) ++rows["act_hi_identitylink"];
    }
    for (const Job* job : root.jobs.all()) ++rows[store::table_of(job->state)];
    if (!root.subscriptions.empty()) rows["act_ru_event_subscr"] = root.subscriptions.size();
    for (const auto& change : root.attempts.changes()) {
        ++rows["async_task_record"];
        if (change.after->executor == "localApp") ++rows["simulation_local_job"];
    }
}

void count_closed(const Closed& closed, Counts& rows) {
    rows["act_hi_procinst"] += closed.instances.size();
    rows["act_hi_taskinst"] += closed.tasks.size();
    for (const PastTask& task : closed.tasks) count_holders(task, rows);
    for (const auto& [holder, pack] : closed.packs) {
        rows["act_hi_actinst"] += std::count_if(pack.visits.begin(), pack.visits.end(),
                                                [](const PastVisit& past) { return past.visit.start.has_value(); });
        rows["act_hi_varinst"] += pack.variables.size();
        rows["act_hi_identitylink"] += pack.links.size();
    }
}

std::string_view reason_for(std::string_view table) {
    if (table == "act_hi_identitylink") return "Sluice reads present assignees and owners from their tasks";
    if (table == "async_task_record") return "a step that waits for its job has its attempt already";
    if (table == "simulation_local_job") return "Sluice has one row for each attempt of a local application";
    return "running work is laid out differently";
}

}  // namespace

void count_source_rows(const Source& source, Report& report) {
    const auto enter = [&](std::string_view table) {
        report.tables[std::string(table)].source = source.count(source.table(table));
    };
    for (const std::string_view table :
         {"act_ru_execution", "act_ru_task", "act_ru_variable", "act_ru_identitylink", "act_ru_event_subscr",
          "act_hi_procinst", "act_hi_taskinst", "act_hi_actinst", "act_hi_varinst", "act_hi_identitylink"}) {
        enter(table);
    }
    for (const std::string_view table : store::job_tables) enter(table);
}

void count_differences(const Counts& read, const Root& root, std::size_t former_links, Report& report) {
    Counts rows{{"act_hi_identitylink", former_links}};
    count_running(root, rows);
    count_closed(root.closed, rows);
    for (const auto& [table, count] : read) rows[table] -= count;
    // In Sluice it is a view of history.
    rows.erase("act_ru_actinst");
    for (const auto& [table, more] : rows) report.differ(table, more, reason_for(table));
}

void count_left_out(const Counts& rows, std::string_view reason, Report& report) {
    for (const auto& [table, count] : rows) {
        if (table != "act_ru_actinst") report.differ(table, -count, reason);
    }
}

}  // namespace sluice::importer

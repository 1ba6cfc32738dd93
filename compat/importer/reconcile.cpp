#include "compat/importer/reconcile.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace sluice::importer {
namespace {

using namespace runtime;

constexpr std::string_view never_ended = "open in Flowable's history, but not running";

/// Removes from `past` each row that is running, after `complete(running, past)`.
template <typename Running, typename Past, typename Complete>
void fold(std::vector<Running>& running, std::vector<Past>& past, Complete complete) {
    if (running.empty()) return;
    std::unordered_map<std::string_view, Running*> by_id;
    for (Running& row : running) by_id.emplace(row.id, &row);
    std::erase_if(past, [&](const Past& row) {
        const auto found = by_id.find(row.id);
        if (found != by_id.end()) complete(*found->second, row);
        return found != by_id.end();
    });
}

struct Holder {
    HistoryLevel history = HistoryLevel::None;
    Time start;
};

/// History goes on for the instances and standalone tasks that it has, and does not begin for others.
void fold_running(SourceRoot& root, const Definitions& definitions, Time now) {
    std::unordered_map<Id, Holder> holders;
    fold(root.executions, root.past_instances, [&](Execution& instance, const PastInstance& past) {
        instance.start_time = past.start_time;
        holders[instance.id].history = definitions.history_level(instance.definition_id);
    });
    fold(root.tasks, root.past_tasks, [&](Task& task, const PastTask& past) {
        task.update_time = past.update_time;
        if (task.instance_id.empty()) holders[task.id].history = definitions.history_level({});
    });
    for (Execution& execution : root.executions) {
        execution.history = holders[execution.instance_id].history;
        holders[execution.id].start = execution.start_time;
    }
    for (Task& task : root.tasks) {
        task.history = holders[task.instance_id.empty() ? task.id : task.instance_id].history;
        holders[task.id] = {task.history, task.create_time};
    }
    for (SourceVariable& variable : root.variables) {
        const Holder& holder = holders[variable.task_id.empty() ? variable.instance_id : variable.task_id];
        variable.history = holder.history;
        variable.create_time = variable.update_time = holder.start;
    }
    for (Link& link : root.links) {
        const Holder& holder = holders.try_emplace(Id(link.owner()), Holder{HistoryLevel::Audit, now}).first->second;
        link.history = holder.history;
        link.create_time = holder.start;
    }
    fold(root.variables, root.past_variables, [](Variable& variable, const Variable& past) {
        variable.create_time = past.create_time;
        variable.update_time = past.update_time;
    });
    fold(root.links, root.past_links, [](Link& link, const Link& past) { link.create_time = past.create_time; });
}

void order_activities(std::vector<SourceActivity>& activities) {
    // Those of history come first.
    const auto first_running = std::partition_point(activities.begin(), activities.end(),
                                                    [](const SourceActivity& each) { return each.in_history; });
    std::vector<SourceActivity> running(std::make_move_iterator(first_running),
                                        std::make_move_iterator(activities.end()));
    activities.erase(first_running, activities.end());
    fold(running, activities, [](SourceActivity& activity, const SourceActivity&) { activity.in_history = true; });
    std::move(running.begin(), running.end(), std::back_inserter(activities));
    std::sort(activities.begin(), activities.end(), [](const SourceActivity& left, const SourceActivity& right) {
        return std::tie(left.start, left.order, left.id) < std::tie(right.start, right.order, right.id);
    });
}

template <typename Past>
void close_if_open(Past& past, Time start, std::string_view noun, Remarks& notices) {
    if (past.end_time) return;
    past.end_time = start;
    past.delete_reason = never_ended;
    notices.add(fmt::format("The {} is {}, and is imported as cancelled", noun, never_ended), past.id);
}

}  // namespace

void reconcile(SourceRoot& root, const Definitions& definitions, const Transfer& transfer) {
    if (root.is_running()) fold_running(root, definitions, transfer.now);
    order_activities(root.activities);
    for (PastInstance& past : root.past_instances)
        close_if_open(past, past.start_time, "instance", transfer.report.notices);
    for (PastTask& past : root.past_tasks) close_if_open(past, past.create_time, "task", transfer.report.notices);
}

}  // namespace sluice::importer

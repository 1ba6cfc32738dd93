#include "compat/importer/history.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <tuple>

#include "runtime/store/stored_value.h"

namespace sluice::importer {
namespace {

using namespace runtime;

/// Flowable reads its clock once for a task's end, and once more for the link that the completion adds.
constexpr std::chrono::seconds same_command{5};

Pack& pack_of(Root& root, const Id& instance_id, const Id& task_id) {
    const auto [entry, added] = root.closed.packs.try_emplace(instance_id.empty() ? task_id : instance_id);
    if (added) entry->second = {instance_id, instance_id.empty() ? task_id : Id()};
    return entry->second;
}

/// A pack that only variables or links have made does not know its holder's definition and tenant yet.
void label_packs(Root& root) {
    const auto label = [&](const auto& holder) {
        const auto found = root.closed.packs.find(holder.id);
        if (found == root.closed.packs.end() || !found->second.definition_id.empty()) return;
        found->second.definition_id = holder.definition_id;
        found->second.tenant = holder.tenant;
    };
    for (const Execution* execution : root.executions.all()) label(*execution);
    for (const Task* task : root.tasks.all()) label(*task);
    for (const PastInstance& instance : root.closed.instances) label(instance);
    for (const PastTask& task : root.closed.tasks) label(task);
}

/// Sluice reads a task's present assignee and owner from the task, and stores only the earlier ones.
std::vector<FormerLink> take_holder_links(SourceRoot& source, const Root& root) {
    std::vector<Link>& links = source.past_links;
    const auto holders = std::stable_partition(links.begin(), links.end(), [](const Link& link) {
        return link.task_id.empty() || (link.type != "assignee" && link.type != "owner");
    });
    std::sort(holders, links.end(), [](const Link& left, const Link& right) {
        return std::tie(left.task_id, left.type, left.create_time, left.id) <
               std::tie(right.task_id, right.type, right.create_time, right.id);
    });
    std::map<std::string_view, const Task*> tasks;
    for (const Task* task : root.tasks.all()) tasks.emplace(task->id, task);
    for (const PastTask& task : source.past_tasks) tasks.emplace(task.id, &task);

    std::vector<FormerLink> former;
    for (auto link = holders; link != links.end(); ++link) {
        const auto next = link + 1;
        const bool is_last = next == links.end() || next->task_id != link->task_id || next->type != link->type;
        const auto task = tasks.find(link->task_id);
        const bool is_present =
            is_last && task != tasks.end() &&
            (link->type == "owner" ? task->second->owner_user : task->second->assignee) == link->user;
        if (!is_present) former.push_back({*link, is_last ? link->create_time : next->create_time});
    }
    links.erase(holders, links.end());
    return former;
}

/// History shows a participant for each completion, unless a stored link of the same moment says so already.
void align_participants(SourceRoot& source, Root& root) {
    std::multimap<std::pair<std::string_view, std::string_view>, Link*> unmatched;
    const auto offer = [&](Link& link) {
        if (link.type == "participant" && link.task_id.empty())
            unmatched.emplace(std::pair<std::string_view, std::string_view>(link.instance_id, link.user), &link);
    };
    for (Link& link : source.past_links) offer(link);
    for (const Link* link : root.links.all()) offer(root.links.edit(*link));
    for (const PastTask& task : source.past_tasks) {
        if (!task.completed_by) continue;
        const auto distance = [&](const auto& entry) {
            return std::chrono::abs(entry.second->create_time - *task.end_time);
        };
        const auto [first, last] = unmatched.equal_range({task.instance_id, *task.completed_by});
        const auto nearest = std::min_element(
            first, last, [&](const auto& left, const auto& right) { return distance(left) < distance(right); });
        if (nearest == last || distance(*nearest) > same_command) continue;
        nearest->second->create_time = *task.end_time;
        unmatched.erase(nearest);
    }
}

}  // namespace

void pack_ended_activity(SourceActivity& activity, Root& root) {
    Pack& pack = pack_of(root, activity.instance_id, {});
    if (pack.visits.empty()) pack.tenant = activity.tenant;
    pack.definition_id = std::move(activity.definition_id);
    activity.visit_number = root.next_number();
    const bool cancelled = activity.delete_reason || !activity.end;
    pack.visits.push_back({{.number = activity.visit_number,
                            .start = activity.start,
                            .type = std::move(activity.type),
                            .name = std::move(activity.name),
                            .task_id = std::move(activity.task_id),
                            .called_id = std::move(activity.called_id),
                            .assignee = std::move(activity.assignee)},
                           std::move(activity.activity_id),
                           std::move(activity.execution_id),
                           activity.end.value_or(activity.start),
                           cancelled,
                           std::move(activity.delete_reason)});
}

void pack_ended_activities(SourceRoot& source, Root& root) {
    for (SourceActivity& activity : source.activities) pack_ended_activity(activity, root);
}

std::vector<FormerLink> pack_history(SourceRoot& source, Root& root) {
    std::vector<FormerLink> former = take_holder_links(source, root);
    align_participants(source, root);
    for (Link& link : source.past_links) pack_of(root, link.instance_id, link.task_id).links.push_back(std::move(link));
    for (Variable& variable : source.past_variables) {
        // A large value is stored by the variable that brings it, even if that is gone at once.
        if (store::is_large(variable.value)) root.variables.remove(root.variables.insert(variable));
        pack_of(root, variable.instance_id, variable.task_id).variables.push_back(std::move(variable));
    }
    for (PastTask& task : source.past_tasks) {
        // Flowable 6 does not say who completed a task, and a task that nobody completed would count as cancelled.
        if (!task.completed_by && !task.delete_reason) task.outcome = "COMPLETED";
    }
    root.closed.tasks = std::move(source.past_tasks);
    root.closed.instances = std::move(source.past_instances);
    label_packs(root);
    return former;
}

}  // namespace sluice::importer

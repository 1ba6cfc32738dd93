#include "compat/importer/running/path.h"

#include "bpmn/model/process.h"
#include "compat/importer/history.h"

namespace sluice::importer {
namespace {

using runtime::Execution;
using runtime::Root;
using runtime::Visit;
using Role = Stay::Role;

runtime::Pack& pack_for(Root& root, const SourceActivity& activity) {
    const auto [entry, added] = root.closed.packs.try_emplace(activity.instance_id);
    if (added) entry->second = {activity.instance_id, {}, activity.definition_id, activity.tenant};
    return entry->second;
}

Visit visit_of(SourceActivity& activity, int number) {
    activity.visit_number = number;
    return {.number = number,
            .start = activity.in_history ? MaybeTime(activity.start) : std::nullopt,
            .type = activity.type,
            .name = activity.name,
            .task_id = activity.task_id,
            .called_id = activity.called_id,
            .assignee = activity.assignee};
}

std::string_view hidden_type(const Stay& stay) {
    if (stay.role == Role::Loop) return runtime::visit_types::loop;
    if (stay.role == Role::Firing) return runtime::visit_types::firing;
    return stay.node ? std::string_view(stay.node->type) : "sequenceFlow";
}

Visit visit_of(const Stay& stay) {
    Visit visit = stay.activity ? visit_of(*stay.activity, stay.number)
                                : Visit{.number = stay.number, .type = std::string(hidden_type(stay))};
    if (!stay.activity && stay.node) visit.name = stay.node->name;
    visit.scope = stay.scope ? stay.scope->number : 0;
    for (const Stay* cause : stay.causes) visit.causes.push_back(cause->number);
    visit.open = stay.open;
    return visit;
}

void hand_to_holder(Root& root, const Stay& stay, Visit visit) {
    const Execution& holder = *stay.holder;
    const auto begins = [](const runtime::Job& job) { return job.handler == runtime::handlers::continuation; };
    const bool shown = stay.role == Role::Node || stay.role == Role::Round;
    // The interpreter tells by the start that a step has begun, at every history level.
    if (stay.open && shown && !root.jobs.first_where(holder.id, begins)) {
        visit.start = stay.activity ? stay.activity->start : holder.start_time;
    }
    // While the task is open, history reads these from it.
    if (root.tasks.find(visit.task_id)) {
        visit.task_id.clear();
        visit.assignee.reset();
    }
    root.executions.edit(holder).visit = std::move(visit);
}

/// Instances and event scopes have no visit of their own.
void number_the_rest(Root& root, const Execution& execution, int around) {
    Visit& visit = root.executions.edit(execution).visit;
    if (visit.number == 0) (execution.is_instance() ? visit.number : visit.scope) = around;
    for (const Execution* child : root.executions.of(execution.id)) number_the_rest(root, *child, visit.number);
}

}  // namespace

Time Stay::last_seen() const { return last_activity() ? last_activity()->end.value_or(Time::max()) : since; }

bool Stay::had_ended_before(Time time) const { return activity && activity->end && *activity->end < time; }

bool Stay::ended_because(std::string_view start_of_reason) const {
    return last_activity() && last_activity()->delete_reason.value_or("").starts_with(start_of_reason);
}

bool Stay::is_cancelled() const {
    if (left || holder || role == Role::Passage) return false;
    if (role == Role::Node && (!activity || !activity->end)) return true;
    if (last_activity() && last_activity()->delete_reason) {
        return !ended_because("MI_END") && !node->is_event(bpmn::Event::Trigger::Terminate);
    }
    if (role == Role::Round || node->is_join()) return false;
    // Flowable gives no reason for much of what it cancels.
    return !node->outgoing.empty() || node->attached_to || node->is_event(bpmn::Event::Trigger::Error);
}

Stay& Path::add(Stay stay) {
    stay.number = static_cast<int>(stays.size()) + 1;
    return stays.emplace_back(std::move(stay));
}

void store_path(Path& path, Root& root, const std::vector<SourceActivity>& activities, Time now) {
    for (const SourceActivity& activity : activities) pack_for(root, activity);
    const Execution& outermost = *root.executions.find(root.id);
    for (const Stay& stay : path.stays) {
        root.next_number();
        const Visit visit = visit_of(stay);
        if (stay.holder) hand_to_holder(root, stay, visit);
        if (stay.undone) root.pack_of(outermost).undoing.undone.push_back(stay.number);
        if (stay.open) continue;
        const Execution* instance = root.executions.find(stay.instance_id);
        runtime::Pack& pack = instance ? root.pack_of(*instance) : root.closed.packs.at(stay.instance_id);
        pack.visits.push_back({visit, stay.node ? stay.node->id : stay.flow->id, stay.execution_id,
                               stay.last_seen() == Time::max() ? now : stay.last_seen(), stay.is_cancelled(),
                               stay.activity ? stay.activity->delete_reason : Text()});
    }
    for (SourceActivity* stray : path.strays) {
        pack_ended_activity(*stray, root);
        root.pack_of(outermost).undoing.undone.push_back(stray->visit_number);
    }
    number_the_rest(root, outermost, 0);
    std::erase_if(root.closed.packs, [](const auto& entry) { return entry.second.empty(); });
}

}  // namespace sluice::importer

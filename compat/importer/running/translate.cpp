#include "compat/importer/running/translate.h"

#include "bpmn/model/process.h"

namespace sluice::importer {
namespace {

/// Each activity becomes a visit that the one before it caused.
void add_visits(SourceRoot& source, runtime::Root& root) {
    for (SourceActivity& activity : source.activities) {
        const runtime::Execution* holder = root.executions.find(activity.execution_id);
        if (!activity.end && !holder) continue;
        runtime::Visit visit{.open = !activity.end, .type = activity.type, .name = activity.name};
        if (root.last_number() > 0) visit.causes = {root.last_number()};
        visit.number = activity.visit_number = root.next_number();
        if (activity.in_history) visit.start = activity.start;
        if (!activity.end) {
            root.executions.edit(*holder).visit = std::move(visit);
            continue;
        }
        visit.task_id = activity.task_id;
        visit.called_id = activity.called_id;
        visit.assignee = activity.assignee;
        const runtime::Pack blank{activity.instance_id, {}, activity.definition_id, activity.tenant};
        root.closed.packs.try_emplace(activity.instance_id, blank)
            .first->second.visits.push_back({std::move(visit), activity.activity_id, activity.execution_id,
                                             *activity.end, activity.delete_reason.has_value(),
                                             activity.delete_reason});
    }
}

}  // namespace

void translate_running(SourceRoot& source, runtime::Root& root, const Surroundings& surroundings) {
    for (runtime::Execution execution : source.executions) {
        const auto& model = root.models[execution.definition_id] = surroundings.model(execution.definition_id);
        execution.process = model.get();
        execution.node = model->find(execution.activity_id);
        root.executions.insert(std::move(execution));
    }
    for (const runtime::Task& task : source.tasks) root.tasks.insert(task);
    for (const runtime::Variable& variable : source.variables) root.variables.insert(variable);
    for (const runtime::Link& link : source.links) root.links.insert(link);
    for (const runtime::Subscription& subscription : source.subscriptions) root.subscriptions.insert(subscription);
    for (runtime::Job job : source.jobs) {
        job.lock_owner.reset();
        job.lock_expiry.reset();
        root.jobs.insert(std::move(job));
    }
    add_visits(source, root);
}

}  // namespace sluice::importer

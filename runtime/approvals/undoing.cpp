#include "runtime/approvals/undoing.h"

#include <map>
#include <set>

#include "bpmn/model/approval.h"
#include "runtime/store/approvals.h"

namespace sluice::runtime {

bool is_futile(const RewindPlan& plan) {
    std::map<std::pair<int, const Node*>, int> arrivals;
    for (const Trail::Step* arrival : plan.parked) {
        const bpmn::Join* join = bpmn::tolerant_join_of(*arrival->node);
        if (!join || join->policy != bpmn::Join::Policy::Min || arrival->loss) continue;
        if (++arrivals[{arrival->scope, arrival->node}] >= join->count) return true;
    }
    return false;
}

void undo_decisions(Run& run, const Trail& trail, const RewindPlan& plan) {
    if (is_futile(plan)) {
        fail(Fault::Conflict, "Cannot go back there: its path has lost at a join, which has enough paths without it");
    }
    std::set<Id> instances;
    std::vector<int> visits;
    std::vector<Id> tasks;
    for (const int number : plan.undone) {
        const Trail::Step& step = *trail.find(number);
        if (!step.node || step.node->kind != Kind::UserTask) continue;
        instances.insert(step.instance_id);
        visits.push_back(number);
        if (!step.task_id.empty()) tasks.push_back(step.task_id);
    }
    if (!visits.empty()) run.command.also(store::void_decisions({instances.begin(), instances.end()}, visits, tasks));
}

}  // namespace sluice::runtime

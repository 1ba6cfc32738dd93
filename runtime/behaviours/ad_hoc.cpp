#include "runtime/behaviours/ad_hoc.h"

#include "runtime/behaviours/scopes.h"
#include "runtime/interpreter/evaluate.h"

namespace sluice::runtime {

using bpmn::AdHoc;

bool is_ad_hoc(const Execution& scope) {
    return scope.scope && scope.visit.open && std::holds_alternative<AdHoc>(scope.node->details);
}

void start_ad_hoc_activity(Run& run, const Execution& scope, const Node& activity) {
    if (!activity.incoming.empty() || activity.attached_to || activity.is_event_sub_process()) {
        fail(Fault::Invalid, "'{}' follows from another node, so it cannot be started on request", activity.id);
    }
    if (scope.node->as<AdHoc>().sequential && has_tokens(run.root, scope)) {
        fail(Fault::Conflict, "The ad-hoc sub-process '{}' runs one activity at a time, and one is running",
             scope.activity_id);
    }
    launch(run, scope, activity, {scope.visit.number});
}

void review_ad_hoc(Run& run, const Execution& scope) {
    const auto& ad_hoc = scope.node->as<AdHoc>();
    if (!ad_hoc.completion_condition || !evaluate_flag(run, ad_hoc.completion_condition, scope, "completion condition"))
        return;
    if (ad_hoc.cancel_remaining || !has_tokens(run.root, scope)) end_scope(run, scope);
}

void complete_ad_hoc(Run& run, const Execution& scope) {
    if (has_tokens(run.root, scope))
        fail(Fault::Conflict, "An activity of the ad-hoc sub-process '{}' is still running", scope.activity_id);
    end_scope(run, scope);
}

}  // namespace sluice::runtime

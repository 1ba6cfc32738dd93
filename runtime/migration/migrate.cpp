#include "runtime/migration/migrate.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/approvals/holds.h"
#include "runtime/behaviours/events.h"
#include "runtime/behaviours/scopes.h"
#include "runtime/commands/definitions.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/tasks.h"
#include "runtime/migration/calls.h"
#include "runtime/rewind/move.h"
#include "runtime/rewind/rewind.h"
#include "runtime/runs/drawing.h"
#include "runtime/store/derivations.h"

namespace sluice::runtime {
namespace {

/// Carries out one plan.
class Migration {
public:
    Migration(Run& run, const Execution& instance, const Definition& target, const MigrationDocument& document)
        : run_(run),
          root_(run.root),
          instance_(instance),
          target_(target),
          model_(run.command.model(run.root, target.id)),
          document_(document),
          listening_(document.enabled.begin(), document.enabled.end()) {
        for (const Execution* each : root_.subtree(instance_)) {
            if (each->event_scope) listening_.insert(each->activity_id);
        }
    }

    void place_tokens() {
        const MigrationPlan plan = plan_migration(root_, instance_, model_, document_);
        relabel(instance_, nullptr);
        mark_history();
        set_variables(run_, instance_, document_.variables);

        std::vector<const Execution*> carried{&instance_};
        for (const MigrationPlan::Carry& each : plan.carried) carried.push_back(&carry(each));
        for (const MigrationPlan::Restart& each : plan.restarts) restart(each);
        for (const Execution* scope : plan.dissolved) dissolve(*scope);
        for (const Execution* execution : carried) {
            if (!execution->gone) renew_waits(*execution);
        }
        // Innermost first, since losing its last sub-process empties a scope too.
        for (auto each = carried.rbegin(); each != carried.rend(); ++each) {
            if (held_tokens_.contains((*each)->id) && !has_tokens(root_, **each)) {
                dissolve(**each);
            }
        }
        for (const auto& [place, called] : called_) require_able_to_end(root_, *called);
    }

    /// Comes last, since a task that is entered afresh exists only once the agenda has run.
    void assign_tasks() {
        for (const auto& [id, assignee] : assignees_) {
            for (const Task* task : root_.tasks.of(id)) assign_task(run_, *task, assignee);
        }
    }

private:
    static constexpr const char* reason = "process instance migrated";

    void mark_history() {
        const Visit mark{.number = root_.next_number(), .type = std::string(visit_types::migration)};
        root_.pack_of(instance_).visits.push_back({mark, {}, instance_.id, run_.command.now()});
    }

    /// Points the execution, and all that it owns, at the new definition.
    void relabel(const Execution& execution, const Node* node) {
        Execution& edited = run_.edit(execution);
        edited.definition_id = target_.id;
        edited.process = &model_;
        edited.node = node;
        if (node) {
            edited.activity_id = node->id;
            if (!node->computed_name) edited.visit.name = node->name;
        }
        for (const Task* task : root_.tasks.of(execution.id)) relabel(*task, execution);
        for (const Job* job : root_.jobs.of(execution.id)) {
            Job& changed = root_.jobs.edit(*job);
            if (!job->definition_id.empty()) changed.definition_id = target_.id;
            if (!node || job->element_id.empty()) continue;
            changed.element_id = node->id;
            changed.element_name = node->name;
        }
        for (const Subscription* each : root_.subscriptions.of(execution.id)) {
            root_.subscriptions.edit(*each).definition_id = target_.id;
            // Only what is left to compensate can name an activity that has gone.
            if (!resumes(*each) && !model_.find(each->activity_id)) root_.subscriptions.remove(*each);
        }
    }

    /// Who works on a task, and by when, stays as it is.
    void relabel(const Task& task, const Execution& token) {
        const bpmn::UserTask& model = task_model_of(*token.node);
        Task& edited = edit_task(run_, task);
        edited.definition_id = target_.id;
        edited.key = token.activity_id;
        const auto renew = [&](Text& label, const bpmn::Expression& expression) {
            if (expression) label = evaluate_label(run_, expression, token);
        };
        renew(edited.name, model.name);
        renew(edited.description, model.description);
        renew(edited.category, model.category);
        renew(edited.form_key, model.form_key);
    }

    const Execution& carry(const MigrationPlan::Carry& step) {
        const Execution* token = step.execution;
        const bool is_a_round = root_.parent_of(*token)->loop_root;
        if (has_tokens(root_, *token) && token->scope) held_tokens_.insert(token->id);
        for (const Execution* child : root_.executions.of(token->id)) {
            if (is_boundary(root_, *child)) boundaries_.insert(child->id);
        }
        if (!is_a_round) {
            const Execution& container = container_for(run_, instance_, *step.node, *token, token->visit.causes);
            if (container.id != token->parent_id) token = &reparent(*token, container);
        }
        relabel(*token, step.node);
        if (!token->loop_root) furnish(*token, step.mapping);
        return *token;
    }

    /// A row's owner cannot change while it is in its table, so a copy with the same id takes its place.
    const Execution& reparent(const Execution& token, const Execution& container) {
        Execution moved = token;
        moved.parent_id = container.id;
        moved.visit.scope = container.visit.number;
        moved.visit.causes = causes_within(container, token.visit.causes);
        root_.executions.remove(token);
        return root_.executions.insert(std::move(moved));
    }

    void restart(const MigrationPlan::Restart& step) {
        const std::string names =
            step.mapping ? fmt::format("{}", fmt::join(step.mapping->to, ",")) : step.targets[0]->id;
        std::vector<Arrival> arrivals = plan_arrivals(run_, instance_, step.tokens, step.targets);
        if (step.mapping && !step.mapping->out_of_call.empty()) save_outputs(run_, *step.tokens.front());
        for (const Execution* token : step.tokens) cancel_for_move(run_, *token, names);
        for (Arrival& arrival : arrivals) {
            if (step.mapping && !step.mapping->into_call.empty()) {
                enter_call(std::move(arrival), *step.mapping);
            } else {
                furnish(launch(run_, std::move(arrival)), step.mapping);
            }
        }
    }

    /// Mappings into the same call activity share one called instance.
    void enter_call(Arrival arrival, const ActivityMapping& mapping) {
        const Execution*& called = called_[{arrival.container->id, mapping.into_call}];
        if (!called) called = &open_call(run_, std::move(arrival), mapping.called_version);
        for (const std::string& id : mapping.to) furnish(launch_in_called(run_, *called, id), &mapping);
    }

    /// Removes a sub-process. Its finished steps that the new model still has can be compensated as before.
    void dissolve(const Execution& scope) {
        for (const Subscription* each : root_.subscriptions.of(scope.id)) {
            if (!model_.find(each->activity_id)) continue;
            Subscription moved = *each;
            moved.execution_id = instance_.id;
            moved.definition_id = target_.id;
            root_.subscriptions.remove(*each);
            root_.subscriptions.insert(std::move(moved));
        }
        discard(run_, scope, Ending::cancellation(reason));
    }

    /// Gives the token what its mapping has for it.
    void furnish(const Execution& token, const ActivityMapping* mapping) {
        if (!mapping) return;
        const auto locals = mapping->local_variables.find(token.activity_id);
        if (locals != mapping->local_variables.end()) set_variables(run_, token, locals->second, Reach::Local);
        if (mapping->assignee) assignees_.emplace_back(token.id, *mapping->assignee);
    }

    /// Whether the child of a carried execution, which is no token, still has its place at `node`.
    static bool stays(const Execution& holder, const Execution& child, const Node& node) {
        if (child.node->kind == Kind::SubProcess) return node.kind == Kind::SubProcess;
        if (!waits_alike(*child.node, node)) return false;
        if (node.attached_to) return node.attached_to == holder.node;
        return node.parent && node.parent->is_event_sub_process() && node.parent->parent == holder.node;
    }

    /// Boundary events and event sub-processes that are unchanged keep their timers; the others are made anew.
    void renew_waits(const Execution& holder) {
        std::set<const Node*> waiting;
        for (const Execution* child : root_.executions.of(holder.id)) {
            if (!child->event_scope && !boundaries_.contains(child->id)) continue;
            const Node* node = model_.find(child->activity_id);
            if (!node || !stays(holder, *child, *node)) {
                child->node->kind == Kind::SubProcess ? dissolve(*child)
                                                      : discard(run_, *child, Ending::cancellation(reason));
                continue;
            }
            relabel(*child, node);
            if (node->attached_to) run_.edit(*child).visit.scope = holder.visit.scope;
            waiting.insert(node);
        }
        const bool has_begun = holder.is_instance() || holder.loop_root || (holder.visit.open && holder.visit.start);
        if (!has_begun) return;
        if (holder.scope && !holder.loop_root && !is_interrupted(holder)) {
            for (const Node* start : handler_starts(holder)) {
                if (listening_.contains(start->id)) listen_for_handler(run_, holder, *start);
            }
        }
        if (holder.is_instance() || is_round(root_, holder)) return;
        for (const Node* event : holder.node->boundary_events) {
            if (!waiting.contains(event)) await_event(run_, attach_event(run_, holder, *event));
        }
    }

    /// Whether an interrupting event sub-process runs in the scope, after which no other may start.
    [[nodiscard]] bool is_interrupted(const Execution& scope) const {
        const auto interrupts = [](const Execution& child) {
            if (child.event_scope || !child.node || !child.node->is_event_sub_process()) return false;
            const Node* start = child.node->scope.start;
            return start && start->as<bpmn::Event>().interrupting;
        };
        return root_.executions.first_where(scope.id, interrupts) != nullptr;
    }

    Run& run_;
    Root& root_;
    const Execution& instance_;
    const Definition& target_;
    const bpmn::Process& model_;
    const MigrationDocument& document_;
    /// The ids of the start events that may wait: as in Flowable, a new event sub-process does only if it is enabled.
    std::set<std::string> listening_;
    /// The instances that mappings have called, by the id of the caller's scope and of its call activity.
    std::map<std::pair<Id, std::string>, const Execution*> called_;
    /// The carried sub-processes that had tokens, and the boundary events of all that is carried, by execution id.
    std::set<Id> held_tokens_, boundaries_;
    std::vector<std::pair<Id, std::string>> assignees_;
};

}  // namespace

Definition target_of(Command& command, const MigrationDocument& document) {
    if (document.definition_id) return require_definition(command.catalogue(), *document.definition_id);
    const std::string key = document.key.value_or("");
    const Id id = store::definition_of_version(command.database(), key, document.tenant, document.version);
    if (id.empty()) {
        fail(Fault::NotFound, "Could not find that version of the process definition '{}' in tenant '{}'", key,
             document.tenant);
    }
    return require_definition(command.catalogue(), id);
}

void migrate(Run& run, const Execution& instance, const Definition& target, const MigrationDocument& document,
             const std::function<void()>& before_running) {
    if (!target.tenant.empty() && target.tenant != instance.tenant) {
        fail(Fault::Invalid, "The instance '{}' is not of the new definition's tenant '{}'", instance.id,
             target.tenant);
    }
    if (document.script_before) run_script(run, *document.script_before, instance, {});
    Migration migration(run, instance, target, document);
    migration.place_tokens();
    if (document.script_after) run_script(run, *document.script_after, instance, {});
    if (before_running) before_running();
    // An instance that could end only by missing a deadline has been migrated wrongly.
    require_able_to_end(run.root, instance);
    run.drain();
    migration.assign_tasks();
    run.drain();
    if (!instance.process->chains.empty()) record_drawing(run.command, target.id, *instance.process);
    run.command.also(store::relabel_history(instance.id, target.id));
}

}  // namespace sluice::runtime

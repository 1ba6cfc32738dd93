#include "runtime/commands/steps.h"

#include "runtime/behaviours/chains.h"
#include "runtime/behaviours/user_task.h"
#include "runtime/commands/definitions.h"
#include "runtime/commands/jobs.h"
#include "runtime/interpreter/flow.h"
#include "runtime/rewind/drawn.h"
#include "runtime/store/roots.h"

namespace sluice::runtime {
namespace {

CallbackOutcome outcome_once_settled(const Attempt& attempt) {
    return attempt.is_final() ? CallbackOutcome::Repeated : CallbackOutcome::Stale;
}

/// The tokens at a drawn node, in the instance and in those that it called.
std::vector<const Execution*> tokens_at(const Root& root, const Execution& instance, std::string_view node_id) {
    std::vector<const Execution*> tokens;
    std::vector<const Execution*> pending{&instance};
    while (!pending.empty()) {
        const Execution* next = pending.back();
        pending.pop_back();
        if (next->node && (next->node->id == node_id || drawn_id(*next->node) == node_id)) tokens.push_back(next);
        for (const Execution* child : root.executions.of(next->id)) pending.push_back(child);
    }
    return tokens;
}

/// Runs `action` on each of a node's jobs that is a dead letter or awaits a retry.
void mend(Engine& engine, Caller caller, const Id& instance_id, const std::string& node_id,
          void (*action)(Run&, const Execution&, const Job&)) {
    engine.run(std::move(caller), [&](Command& command) {
        const Found<Execution> found = command.instance(instance_id);
        Run run(command, found);
        bool any = false;
        for (const Execution* token : tokens_at(run.root, found.row, node_id)) {
            const auto failed = [](const Job& job) { return job.failure && job.state != JobState::Ready; };
            const Job* job = run.root.jobs.first_where(token->id, failed);
            if (job) action(run, *token, *job);
            any = any || job;
        }
        if (!any) fail(Fault::Conflict, "The node '{}' has not failed in the instance '{}'", node_id, instance_id);
        run.drain();
    });
}

void pass(Run& run, const Execution& token, const Job& job) {
    require_active(token, "force a node to pass");
    const Node& node = *token.node;
    if (node.is_join() || node.kind == Kind::ExclusiveGateway || node.kind == Kind::BoundaryEvent) {
        fail(Fault::Conflict, "'{}' decides where tokens go, so it cannot be passed. Retry it or rewind.", node.id);
    }
    run.root.jobs.remove(job);
    close_attempt(run, token);
    if (node.chain && &node != node.chain->last && &node != node.chain->wrapper) {
        close_visit(run, token, Ending::cancellation("forced to pass"));
        arrive(run, token, *node.chain->last, {token.visit.number});
    }
    run.edit(token).active = true;
    if (!token.visit.start) show_visit(run, token);
    close_visit(run, token, {false, "forced to pass"});
    complete(run, token);
}

}  // namespace

void save_parameters(Engine& engine, Caller caller, const store::NodeKey& key, const std::string& parameters) {
    engine.run(std::move(caller), [&](Command& command) {
        const ModelPtr model = engine.models().of(require_definition(command.catalogue(), key.definition_id));
        const Node& node = require_node(*model, key.node_id);
        command.also(
            store::save_node_parameters({key.definition_id, key.run_id, drawn_id(node)}, parameters, command.now()));
    });
}

void link_run(Engine& engine, Caller caller, const Id& definition_id, const std::string& run_id,
              const Id& instance_id) {
    engine.run(std::move(caller), [&](Command& command) {
        const Definition definition = require_definition(command.catalogue(), definition_id);
        command.also(store::link_run(definition.id, run_id, instance_id, command.now()));
    });
}

CallbackOutcome call_back(Engine& engine, const Callback& callback) {
    const auto stored = [&] {
        std::optional<Attempt> attempt = store::attempt_by_token(engine.database(), callback.token);
        if (!attempt) fail(Fault::NotFound, "No step has this asyncTaskId");
        return *attempt;
    };
    const Attempt known = stored();
    if (known.gone) return outcome_once_settled(known);

    return engine.run({}, [&](Command& command) {
        Run run(command, command.root(known.root_id));
        const Attempt* attempt = run.root.attempts.find(callback.token);
        if (!attempt || attempt->is_final()) return outcome_once_settled(attempt ? *attempt : stored());
        if (attempt->callback_node_id.empty())
            fail(Fault::Conflict, "The step '{}' awaits no callback", attempt->node_id);

        Attempt& edited = run.root.attempts.edit(*attempt);
        edited.status = callback.status;
        edited.message = callback.message;
        if (callback.result) edited.result = callback.result;
        if (callback.extra) edited.extra = callback.extra;
        edited.update_time = command.now();
        await_callback(run, *run.root.executions.find(attempt->execution_id));
        run.drain();
        return CallbackOutcome::Accepted;
    });
}

void continue_step(Engine& engine, Caller caller, const Id& instance_id, const std::string& node_id) {
    engine.run(std::move(caller), [&](Command& command) {
        const Found<Execution> found = command.instance(instance_id);
        Run run(command, found);
        for (const Execution* token : tokens_at(run.root, found.row, node_id)) {
            const Task* task = run.root.tasks.first_of(token->id);
            if (!task) continue;
            require_active(*token, "continue");
            complete_task(run, *task);
            return run.drain();
        }
        fail(Fault::Conflict, "The node '{}' is not waiting for a user in the instance '{}'", node_id, instance_id);
    });
}

void retry_node(Engine& engine, Caller caller, const Id& instance_id, const std::string& node_id) {
    mend(engine, std::move(caller), instance_id, node_id,
         [](Run& run, const Execution&, const Job& job) { revive(run, job); });
}

void force_pass(Engine& engine, Caller caller, const Id& instance_id, const std::string& node_id) {
    mend(engine, std::move(caller), instance_id, node_id, pass);
}

Id resolve_running_instance(Engine& engine, const std::string& id_or_run) {
    const auto is_running = [&](const Id& id) { return !store::root_of_execution(engine.database(), id).empty(); };
    if (is_running(id_or_run)) return id_or_run;
    Id id = resolve_instance(engine, id_or_run);
    if (!is_running(id)) fail(Fault::Conflict, "The process instance '{}' has ended", id);
    return id;
}

Id resolve_instance(Engine& engine, const std::string& id_or_run) {
    if (!store::root_of_past_instance(engine.database(), id_or_run).empty()) return id_or_run;
    Id id = store::instance_of_run(engine.database(), id_or_run);
    if (id.empty()) fail(Fault::NotFound, "Could not find a process instance or run with id '{}'.", id_or_run);
    return id;
}

}  // namespace sluice::runtime

#include "runtime/commands/steps.h"

#include <nlohmann/json.hpp>
#include "bpmn/value/text.h"
#include "runtime/behaviours/chains.h"
#include "runtime/behaviours/step_policies.h"
#include "runtime/behaviours/user_task.h"
#include "runtime/commands/definitions.h"
#include "runtime/commands/jobs.h"
#include "runtime/interpreter/flow.h"
#include "runtime/rewind/drawn.h"
#include "runtime/runs/setup.h"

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

std::string drawn_in(Engine& engine, const Id& definition_id, const std::string& node_id) {
    const ModelPtr model = engine.models().of(require_definition(*engine.catalogue(), definition_id));
    return drawn_id(require_node(*model, node_id));
}

/// A save that only changes a load must not hide the node's uploads, or start a MANUAL step by itself.
std::string keeping_steering(const std::string& parameters, const Text& earlier) {
    const Json before = parse_json(earlier.value_or("{}"));
    Json after = parse_json(parameters);
    for (const char* name : {"executeMode", "isAsync", "inputDirId", "outputDirId"}) {
        if (before.contains(name) && !after.contains(name)) after[name] = before[name];
    }
    return to_text(after);
}

}  // namespace

store::NodeKey node_of_run(Engine& engine, const std::string& id_or_run, const Text& definition_id,
                           const std::string& node_id) {
    const Id definition = definition_id ? *definition_id : locate(engine, id_or_run).definition_id;
    if (definition.empty())
        fail(Fault::Invalid, "The run '{}' has no definition yet: give processDefinitionId", id_or_run);
    return {definition, run_named(engine, id_or_run), drawn_in(engine, definition, node_id)};
}

void save_parameters(Engine& engine, Caller caller, const store::NodeKey& key, const std::string& parameters) {
    engine.run(std::move(caller), [&](Command& command) {
        const ModelPtr model = engine.models().of(require_definition(command.catalogue(), key.definition_id));
        const Node& node = require_node(*model, key.node_id);
        check_parameters(node, parameters);
        open_run(command, key.run_id, key.definition_id);
        const store::NodeKey drawn{key.definition_id, key.run_id, drawn_id(node)};
        const Text earlier = store::node_parameters(command.database(), drawn);
        command.also(store::save_node_parameters(drawn, keeping_steering(parameters, earlier), command.now()));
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
        const Execution& token = *run.root.executions.find(attempt->execution_id);
        attempt->is_final() ? clear_limits(run, token) : renew_silence_limit(run, token);
        await_callback(run, token);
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

void fail_node(Engine& engine, Caller caller, const Id& instance_id, const std::string& node_id,
               const std::string& reason) {
    engine.run(std::move(caller), [&](Command& command) {
        const Found<Execution> found = command.instance(instance_id);
        Run run(command, found);
        std::vector<const Execution*> tokens = tokens_at(run.root, found.row, node_id);
        std::erase_if(tokens, [&](const Execution* token) {
            const Attempt* attempt = run.root.attempts.first_of(token->id);
            return !attempt || attempt->is_final();
        });
        if (tokens.empty()) {
            fail(Fault::Conflict, "The node '{}' is not waiting for work in the instance '{}'", node_id, instance_id);
        }
        for (const Execution* token : tokens) {
            forbid_retries(run, *token);
            fail_attempt(run, *token, printable(reason));
        }
        run.drain();
    });
}

std::vector<Attempt> attempts_of(Engine& engine, const std::string& id_or_run, const std::string& node_id) {
    const store::Located located = locate(engine, id_or_run);
    if (located.definition_id.empty()) return {};
    const std::string drawn = drawn_in(engine, located.definition_id, node_id);
    std::vector<Attempt> attempts = store::attempts_of(engine.database(), located.instance_id);
    std::erase_if(attempts, [&](const Attempt& attempt) { return attempt.node_id != drawn; });
    return attempts;
}

}  // namespace sluice::runtime

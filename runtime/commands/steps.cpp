#include "runtime/commands/steps.h"

#include <nlohmann/json.hpp>
#include "bpmn/value/text.h"
#include "runtime/behaviours/chains.h"
#include "runtime/behaviours/step_policies.h"
#include "runtime/behaviours/user_task.h"
#include "runtime/commands/definitions.h"
#include "runtime/interpreter/tokens.h"
#include "runtime/rewind/drawn.h"
#include "runtime/runs/setup.h"

namespace sluice::runtime {
namespace {

CallbackOutcome outcome_once_settled(const Attempt& attempt) {
    return attempt.is_final() ? CallbackOutcome::Repeated : CallbackOutcome::Stale;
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

/// Once a run has begun, a change of its parameters is a repair.
void log_parameters(Command& command, const Repairer& by, const store::NodeKey& key, const std::string& before,
                    const std::string& after) {
    const Id instance_id = store::run_by_id(command.database(), key.run_id).instance_id;
    if (instance_id.empty()) return;
    Run run(command, command.root(instance_id));
    const Execution* instance = run.root.executions.find(instance_id);
    if (!instance) return;
    RepairRecord record(run, by, *instance, key.node_id);
    record.note_members("parameter", before, after);
    if (record.has_changes()) record.write(repairs::edit_parameters);
}

}  // namespace

std::vector<const Execution*> tokens_at(const Root& root, const Execution& instance, std::string_view node_id) {
    std::vector<const Execution*> tokens;
    std::vector<const Execution*> pending{&instance};
    while (!pending.empty()) {
        const Execution* next = pending.back();
        pending.pop_back();
        if (next->node && (node_id.empty() || next->node->id == node_id || drawn_id(*next->node) == node_id))
            tokens.push_back(next);
        for (const Execution* child : root.executions.of(next->id)) pending.push_back(child);
    }
    return tokens;
}

store::NodeKey node_of_run(Engine& engine, const std::string& id_or_run, const Text& definition_id,
                           const std::string& node_id) {
    const Id definition = definition_id ? *definition_id : locate(engine, id_or_run).definition_id;
    if (definition.empty())
        fail(Fault::Invalid, "The run '{}' has no definition yet: give processDefinitionId", id_or_run);
    return {definition, run_named(engine, id_or_run), drawn_in(engine, definition, node_id)};
}

void save_parameters(Engine& engine, const Repairer& by, const store::NodeKey& key, const std::string& parameters) {
    engine.run(by.caller, [&](Command& command) {
        const ModelPtr model = engine.models().of(require_definition(command.catalogue(), key.definition_id));
        const Node& node = require_node(*model, key.node_id);
        check_parameters(node, parameters);
        open_run(command, key.run_id, key.definition_id);
        const store::NodeKey drawn{key.definition_id, key.run_id, drawn_id(node)};
        const Text earlier = store::node_parameters(command.database(), drawn);
        const std::string saved = keeping_steering(parameters, earlier);
        log_parameters(command, by, drawn, earlier.value_or("{}"), saved);
        command.also(store::save_node_parameters(drawn, saved, command.now()));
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

void fail_node(Engine& engine, const Repairer& by, const Id& instance_id, const std::string& node_id) {
    const std::string reason = by.reason.value_or("Failed by " + by.caller.user.value_or("an operator"));
    engine.run(by.caller, [&](Command& command) {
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
        RepairRecord record(run, by, found.row, node_id);
        record.note("failure", "", std::nullopt, Value::string(reason));
        for (const Execution* token : tokens) {
            forbid_retries(run, *token);
            fail_attempt(run, *token, printable(reason));
        }
        run.drain();
        record.write(repairs::fail);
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

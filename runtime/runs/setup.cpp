#include "runtime/runs/setup.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "runtime/engine/engine.h"
#include "runtime/store/runs.h"
#include "runtime/store/steps.h"

namespace sluice::runtime {
namespace {

using ByNode = std::map<std::string, Value, std::less<>>;

/// A fork may enter a thousand steps in one command, so what each needs from the database is read for all at once. It
/// lasts as long as transient variables do, under a name that no holder of those has.
ByNode& remembered(Run& run, const std::string& name, const std::function<void(ByNode&)>& read) {
    const auto [entry, fresh] = run.transients.try_emplace(name);
    if (fresh) read(entry->second);
    return entry->second;
}

Json node_parameters(Run& run, const Execution& token) {
    const std::string run_id = run_id_of(run.root, token);
    const ByNode& saved =
        remembered(run, fmt::format("parameters of {} in {}", run_id, token.definition_id), [&](ByNode& into) {
            for (auto& [node_id, text] : store::parameters_by_node(run.command.database(), token.definition_id, run_id))
                into.emplace(node_id, Value::string(std::move(text)));
        });
    const auto found = saved.find(token.node->chain->id);
    return found == saved.end() ? Json::object() : parse_json(found->second.text());
}

void overlay(StepSetup& setup, const bpmn::Chain& chain, const Json& settings) {
    setup.manual = bpmn::says_manual(settings).value_or(setup.manual);
    // An application tells of its end in no other way, and a job of days must hold no thread.
    const bool always = setup.executor == "localApp" || setup.executor == "slurm";
    setup.calls_back = chain.wait && (always || bpmn::says_async(settings).value_or(setup.calls_back));
}

}  // namespace

std::string run_id_of(const Root& root, const Execution& token) {
    for (const Execution* at = &token; at; at = root.executions.find(at->owner())) {
        const Variable* id = root.variables.first_of(at->id, "runId");
        if (id && !id->value.to_string().empty()) return id->value.to_string();
    }
    return root.id;
}

StepSetup setup_of(Run& run, const Execution& token) {
    const bpmn::Chain& chain = *token.node->chain;
    StepSetup setup{handling_of(chain, run.command.engine().handlers.get()), chain.manual, chain.wait != nullptr};
    const Json parameters = node_parameters(run, token);
    try {
        if (chain.pre_expanded) overlay(setup, chain, setup.config.json());
        overlay(setup, chain, parameters);
        setup.policy.overlay(setup.config.json());
        setup.policy.overlay(parameters);
    } catch (const Error& error) {
        setup.problem = fmt::format("The settings of '{}' are wrong. {}", chain.id, error.what());
    }
    return setup;
}

std::string parameters_of(Run& run, const Execution& token) {
    Json parameters = parse_json(store::run_by_id(run.command.database(), run_id_of(run.root, token)).parameters);
    // These say whose run it is, not how to run it.
    for (const char* name : {"runId", "userId", "userName", "tenantId"}) parameters.erase(name);
    parameters.update(node_parameters(run, token));
    return to_text(parameters);
}

void check_parameters(const Node& task, const std::string& parameters) {
    const Json settings = parse_json(parameters);
    bpmn::StepPolicy().overlay(settings);
    std::ignore = bpmn::says_manual(settings);
    const bool wants_callback = bpmn::says_async(settings).value_or(false);
    // An existing frontend saves the same fields for every node, and its application ignores those that do not apply.
    if (wants_callback && task.chain && !task.chain->wait && !task.chain->pre_expanded) {
        fail(Fault::Invalid, "'isAsync' cannot be true for '{}', which was drawn with no callback to wait for",
             task.chain->id);
    }
}

int next_attempt_number(Run& run, const Execution& token) {
    ByNode& counts = remembered(run, "attempts of " + token.instance_id, [&](ByNode& into) {
        if (run.root.revision() > 0) {
            for (const auto& [node_id, number] : store::attempt_counts(run.command.database(), token.instance_id))
                into.emplace(node_id, Value::integer(number));
        }
        for (const auto& change : run.root.attempts.changes()) {
            if (!change.before && change.after->instance_id == token.instance_id)
                into[change.after->node_id] = Value::integer(change.after->number);
        }
    });
    Value& count = counts[token.node->chain->id];
    const int number = static_cast<int>(count.number()) + 1;
    count = Value::integer(number);
    return number;
}

}  // namespace sluice::runtime

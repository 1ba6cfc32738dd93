#include "runtime/behaviours/call_activity.h"

#include "runtime/behaviours/events.h"
#include "runtime/behaviours/scopes.h"
#include "runtime/commands/templates.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/flow.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/interpreter/mappings.h"

namespace sluice::runtime {
namespace {

using bpmn::CallActivity;

/// Ends a process that calls itself without end.
constexpr int deepest_call = 200;

void check_depth(const Root& root, const Execution& token) {
    int depth = 0;
    for (const Execution* at = &token; at; at = root.executions.find(root.instance_of(*at).caller_id)) ++depth;
    if (depth > deepest_call)
        fail(Fault::Execution, "Calls are nested more than {} deep at '{}'", deepest_call, token.node->id);
}

/// Transient variables stay transient.
void inherit_variables(Run& run, const Execution& token, const Execution& called) {
    std::vector<const Execution*> holders;
    for (const Execution* at = &token; at; at = run.root.parent_of(*at)) holders.push_back(at);
    for (auto holder = holders.rbegin(); holder != holders.rend(); ++holder) {
        for (const Variable* variable : run.root.variables.of((*holder)->id)) {
            set_variable(run, called, variable->name, variable->value);
        }
        for (const auto& [name, value] : run.transients[(*holder)->id]) set_transient(run, called, name, value);
    }
}

}  // namespace

DefinitionPtr find_called(Run& run, const Execution& token) {
    const auto& call = token.node->as<CallActivity>();
    Catalogue& catalogue = run.command.catalogue();
    const std::string called = evaluate_text(run, call.called, token).value_or("");
    DefinitionPtr found;
    if (call.called_type == "id") {
        found = catalogue.by_id(called);
    } else if (call.called_type.empty() || call.called_type == "key") {
        const DefinitionPtr own = call.same_deployment ? catalogue.by_id(token.definition_id) : nullptr;
        if (own) found = catalogue.newest(called, token.tenant, own->deployment_id);
        if (!found) found = catalogue.newest(called, token.tenant);
        if (!found && call.fallback_to_default_tenant) found = catalogue.newest(called, "");
    } else {
        fail(Fault::Execution, "Expected calledElementType 'key' or 'id' on '{}', found '{}'", token.node->id,
             call.called_type);
    }
    if (!found) {
        fail(Fault::Execution, "Process definition {} was not found for the call activity '{}' in tenant '{}'", called,
             token.node->id, token.tenant);
    }
    return found;
}

const Execution& open_called_instance(Run& run, const Execution& token, const Definition& definition) {
    const auto& call = token.node->as<CallActivity>();
    check_depth(run.root, token);
    Execution& called = open_instance(run, definition, &token);
    called.tenant = token.tenant;
    called.business_key = evaluate_text(run, call.business_key, token);
    if (!call.business_key && call.inherit_business_key) called.business_key = run.root.instance_of(token).business_key;
    if (const Text name = evaluate_text(run, call.id_variable, token)) {
        set_variable(run, token, *name, Value::string(called.id));
    }
    return called;
}

void prepare_called_instance(Run& run, const Execution& token, const Execution& called) {
    const auto& call = token.node->as<CallActivity>();
    if (call.inherit_variables) inherit_variables(run, token, called);
    map_variables(run, call.inputs, token, called, Reach::Nearest);
    run.edit(called).name = evaluate_text(run, call.instance_name, called);
    listen_for_handlers(run, called);
}

void enter_call_activity(Run& run, const Execution& token) {
    const DefinitionPtr definition = find_called(run, token);
    admit_template_run(run.command, *definition);
    const Execution& called = open_called_instance(run, token, *definition);
    const Node& start = choose_start(run, called);
    prepare_called_instance(run, token, called);
    launch(run, called, start, {token.visit.number});
}

void resume_caller(Run& run, const Execution& token) {
    if (!token.node->as<CallActivity>().complete_async) return complete(run, token);
    add_job(run.root, new_job(run, token, handlers::call_end));
}

void take_outputs(Run& run, const Execution& token, const Execution& called) {
    require_active(token, "return from the called process");
    const DefinitionPtr definition = run.command.catalogue().by_id(token.definition_id);
    if (definition && definition->suspended) {
        fail(Fault::Conflict, "Cannot return from the called process: the process definition '{}' is suspended",
             definition->id);
    }
    const auto& call = token.node->as<CallActivity>();
    map_variables(run, call.outputs, called, token, call.local_outputs ? Reach::Local : Reach::Nearest);
}

}  // namespace sluice::runtime

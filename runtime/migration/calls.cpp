#include "runtime/migration/calls.h"

#include "runtime/behaviours/call_activity.h"
#include "runtime/behaviours/events.h"
#include "runtime/behaviours/scopes.h"
#include "runtime/interpreter/mappings.h"
#include "runtime/migration/migrate.h"
#include "runtime/rewind/drawn.h"

namespace sluice::runtime {

void save_outputs(Run& run, const Execution& token) {
    const Execution* called = called_by(run.root, token);
    if (called) map_variables(run, token.node->as<bpmn::CallActivity>().outputs, *called, token);
}

const Execution& open_call(Run& run, Arrival arrival, std::optional<int> version) {
    const Execution& token = open_activity(run, *arrival.container, *arrival.node,
                                           causes_within(*arrival.container, std::move(arrival.causes)));
    arm_events(run, attach_events(run, token));
    Definition definition = *find_called(run, token);
    if (version) {
        definition = target_of(run.command, {.key = definition.key, .version = version, .tenant = definition.tenant});
    }
    const Execution& called = open_called_instance(run, token, definition);
    choose_start(run, called);
    prepare_called_instance(run, token, called);
    return called;
}

const Execution& launch_in_called(Run& run, const Execution& called, const std::string& activity_id) {
    const Node& node = landing(require_node(*called.process, activity_id));
    const std::vector<int> causes{run.root.executions.find(called.caller_id)->visit.number};
    return launch(run, Arrival{&container_for(run, called, node, called, causes), &node, causes});
}

}  // namespace sluice::runtime

#include "runtime/commands/deployable.h"

#include <map>

#include "bpmn/load/finding.h"
#include "runtime/behaviours/timers.h"
#include "runtime/interpreter/evaluate.h"

namespace sluice::runtime {
namespace {

using Trigger = bpmn::Event::Trigger;
/// By message, the key of the process that it starts.
using Messages = std::map<std::string, std::string>;

void try_start(const bpmn::Process& process, const Node& start, Time now, Messages& messages) {
    const auto& event = start.as<bpmn::Event>();
    if (event.trigger == Trigger::Timer) {
        Root scratch(process.key);
        Job job;
        job.create_time = now;
        set_start_timer(scratch, std::move(job), start);
    } else if (event.trigger == Trigger::Message || event.trigger == Trigger::Signal) {
        const std::string name = evaluate_alone(event.name).to_string();
        if (event.trigger == Trigger::Message && !messages.emplace(name, process.key).second) {
            fail(Fault::Invalid, "the message '{}' already starts the process '{}'", name, messages.at(name));
        }
    }
}

}  // namespace

void set_start_timer(Root& root, Job job, const Node& start) {
    const bpmn::Timer& timer = start.as<bpmn::Event>().timer;
    set_timer(root, std::move(job), start, evaluate_alone(timer.value), evaluate_alone(timer.zone));
}

std::vector<bpmn::LoadedProcess> load_deployable(const std::vector<bpmn::Resource>& resources, Time now) {
    std::vector<bpmn::LoadedProcess> processes = bpmn::load(resources);
    std::vector<bpmn::Finding> problems;
    Messages messages;
    for (const bpmn::LoadedProcess& loaded : processes) {
        for (const Node* node : loaded.process->scope.nodes) {
            try {
                if (node->kind == Kind::StartEvent) try_start(*loaded.process, *node, now, messages);
            } catch (const Error& error) {
                problems.emplace_back(bpmn::finding_at(*node, error.what())).file = loaded.resource_name;
            }
        }
    }
    if (!problems.empty()) throw bpmn::InvalidModel(std::move(problems));
    return processes;
}

}  // namespace sluice::runtime

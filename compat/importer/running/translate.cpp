#include "compat/importer/running/translate.h"

#include "bpmn/error.h"
#include "compat/importer/history.h"
#include "compat/importer/running/causes.h"
#include "compat/importer/running/executions.h"
#include "compat/importer/running/jobs.h"
#include "compat/importer/running/replay.h"
#include "compat/importer/running/variables.h"

namespace sluice::importer {
namespace {

/// An instance that was called and has ended does not need its definition.
const bpmn::Process* model_if_any(runtime::Root& root, const Id& definition_id, const Surroundings& surroundings) {
    if (const auto known = root.models.find(definition_id); known != root.models.end()) return known->second.get();
    try {
        auto model = surroundings.model(definition_id);
        return (root.models[definition_id] = std::move(model)).get();
    } catch (const Error& error) {
        if (error.fault() == Fault::Unavailable) throw;
        return nullptr;
    }
}

/// Flowable numbers a transaction's activities for each instance apart, so only their order within one is known.
std::vector<SourceActivity*> callers_first(SourceRoot& source) {
    std::map<Id, std::vector<SourceActivity*>> by_instance;
    for (SourceActivity& activity : source.activities) by_instance[activity.instance_id].push_back(&activity);
    std::vector<SourceActivity*> ordered;
    const auto take = [&](const Id& instance_id) {
        if (const auto entry = by_instance.extract(instance_id))
            ordered.insert(ordered.end(), entry.mapped().begin(), entry.mapped().end());
    };
    take(source.id);
    for (std::size_t next = 0; !by_instance.empty(); ++next) {
        if (next == ordered.size()) take(by_instance.begin()->first);
        take(ordered[next]->called_id);
    }
    return ordered;
}

void derive_path(SourceRoot& source, runtime::Root& root, const Surroundings& surroundings) {
    Path path;
    Replay replay(root, path);
    for (SourceActivity* activity : callers_first(source)) {
        replay.read(*activity, model_if_any(root, activity->definition_id, surroundings));
    }
    replay.seat_tokens();
    if (!find_other_causes(path)) {
        forget_past(path);
        surroundings.notice(
            "Flowable's activities do not show the whole path taken, so the instance can be rewound only to steps "
            "that are running or come later");
    }
    store_path(path, root, source.activities, surroundings.now);
}

}  // namespace

void translate_running(SourceRoot& source, runtime::Root& root, const Surroundings& surroundings) {
    carry_executions(source, root, surroundings);
    for (const runtime::Task& task : source.tasks) root.tasks.insert(task);
    for (const runtime::Link& link : source.links) root.links.insert(link);
    carry_jobs(source, root, surroundings);
    carry_variables(source, root);
    root.executions.empty() ? pack_ended_activities(source, root) : derive_path(source, root, surroundings);
}

}  // namespace sluice::importer

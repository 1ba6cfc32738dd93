#include "files/task_directories.h"

#include <algorithm>

#include "bpmn/model/process.h"
#include "files/run_directory.h"
#include "runtime/log.h"

namespace sluice::files {
namespace {

bool begins_task_of_run(const runtime::Root& root) {
    const auto& changes = root.tasks.changes();
    return std::any_of(changes.begin(), changes.end(), [&](const auto& change) {
        if (change.before || change.after->gone) return false;
        const runtime::Execution* token = root.executions.find(change.after->execution_id);
        return token && token->node && !token->node->chain &&
               (!token->process->chains.empty() || root.variables.first_of(root.id, "runId"));
    });
}

}  // namespace

TaskDirectories::TaskDirectories(runtime::Engine& engine, const FileSettings& settings)
    : engine_(engine), settings_(settings), worker_([this](const std::stop_token& stop) { work(stop); }) {
    engine.add_observer(*this);
}

void TaskDirectories::committed(const runtime::Root& root) {
    if (!begins_task_of_run(root)) return;
    const std::lock_guard lock(mutex_);
    roots_.insert(root.id);
    changed_.notify_one();
}

void TaskDirectories::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return !roots_.empty(); }) && !stop.stop_requested()) {
        const runtime::Id root_id = roots_.extract(roots_.begin()).value();
        lock.unlock();
        prepare(root_id);
        lock.lock();
    }
}

void TaskDirectories::prepare(const runtime::Id& root_id) {
    try {
        for (const Place& place : locate_user_tasks(engine_, root_id)) {
            RunDirectory run(settings_, place.run_id);
            run.begin_attempt(place);
            run.prune(place);
        }
    } catch (const std::exception& error) {
        log::warn("Cannot prepare the directories of the tasks of {}: {}", root_id, error.what());
    }
}

}  // namespace sluice::files

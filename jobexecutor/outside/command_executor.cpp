#include "jobexecutor/outside/command_executor.h"

#include "bpmn/error.h"
#include "jobexecutor/outside/caretaker.h"
#include "jobexecutor/outside/step.h"

namespace sluice::jobexecutor {
namespace {

using Mark = AttemptFolder::Mark;
using Lock = AttemptFolder::Lock;

void refuse_if_cancelled(const AttemptFolder& folder, const std::string& node_id) {
    if (folder.has(Mark::Cancelled)) fail(Fault::Execution, "The step '{}' was cancelled", node_id);
}

void await_earlier_copy(const Process& earlier, const AttemptFolder& folder) {
    const std::optional<Time> deadline = folder.terms().deadline;
    poll_until([&] {
        if (deadline && std::chrono::system_clock::now() >= *deadline) folder.end_program();
        return !earlier.is_running();
    });
}

std::optional<Ending> poll_and_cap(Child& child, const AttemptFolder& folder) {
    std::optional<Ending> ending = child.poll();
    folder.cap_output();
    return ending;
}

void await(AttemptFolder::Started started, const AttemptFolder& folder, const std::string& node_id) {
    const Ending ending = poll_for<Ending>([&] { return poll_and_cap(started.child, folder); });
    folder.release(started.guard);
    refuse_if_cancelled(folder, node_id);
    if (ending.status != 0) fail(Fault::Execution, "{}", folder.describe_failure(node_id, ending.description));
    folder.set(Mark::Succeeded);
}

}  // namespace

void CommandExecutor::submit(const runtime::Work& work) {
    Launch launch = plan(work);
    const AttemptFolder folder(settings_.work_directory, work.token);
    const UniqueFd turn = folder.lock(Lock::Submit);
    if (folder.has(Mark::Succeeded)) return;
    // Whoever watches the earlier copy reports its failure.
    if (work.calls_back && (folder.has(Mark::Running) || folder.program())) return;
    if (const std::optional<Process> earlier = folder.program()) await_earlier_copy(*earlier, folder);

    AttemptFolder::Started started = start(folder, std::move(launch), work);
    if (work.calls_back) {
        watch(std::move(started), folder, work.node_id);
    } else {
        await(std::move(started), folder, work.node_id);
    }
}

void CommandExecutor::cancel(const runtime::Work& work) const {
    const AttemptFolder folder(settings_.work_directory, work.token);
    {
        const UniqueFd turn = folder.lock(Lock::Start);
        folder.set(Mark::Cancelled);
    }
    folder.end_program();
}

Launch CommandExecutor::plan(const runtime::Work& work) const {
    const StepConfig config(work);
    Launch launch =
        listed_launch(settings_.commands, config.required_text("command"), config.texts("args"), work.node_id);
    launch.environment.insert(launch.environment.end(),
                              {"SLUICE_CALLBACK_URL=" + settings_.callback_url,
                               "SLUICE_PROCESS_INSTANCE_ID=" + work.instance_id, "SLUICE_NODE_ID=" + work.node_id});
    launch.timeout = config.timeout();
    return launch;
}

AttemptFolder::Started CommandExecutor::start(const AttemptFolder& folder, Launch launch,
                                              const runtime::Work& work) const {
    const UniqueFd turn = folder.lock(Lock::Start);
    refuse_if_cancelled(folder, work.node_id);
    return folder.start(std::move(launch), submission(work, settings_.callback_url), {work.node_id, work.calls_back});
}

void CommandExecutor::watch(AttemptFolder::Started started, AttemptFolder folder, std::string node_id) {
    watcher_.add([this, started = std::move(started), folder = std::move(folder), node_id = std::move(node_id),
                  ending = std::optional<Ending>()]() mutable {
        if (!ending) ending = poll_and_cap(started.child, folder);
        if (!ending) return false;
        if (ending->status != 0) {
            report(report_failure_, folder, folder.describe_failure(node_id, ending->description));
        } else if (AttemptFolder::is_guarded_by(started.guard)) {
            folder.set(Mark::Succeeded);
        }
        folder.release(started.guard);
        return true;
    });
}

}  // namespace sluice::jobexecutor

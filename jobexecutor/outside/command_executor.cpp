#include "jobexecutor/outside/command_executor.h"

#include <cstdlib>

#include "bpmn/error.h"
#include "jobexecutor/outside/step.h"

namespace sluice::jobexecutor {
namespace {

using Mark = AttemptFolder::Mark;
using Lock = AttemptFolder::Lock;

std::string inherited(const char* name, const char* fallback) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): Sluice never changes its environment.
    return fmt::format("{}={}", name, value != nullptr ? value : fallback);
}

void refuse_if_cancelled(const AttemptFolder& folder, const std::string& node_id) {
    if (folder.has(Mark::Cancelled)) fail(Fault::Execution, "The step '{}' was cancelled", node_id);
}

std::string describe_failure(const Ending& ending, const AttemptFolder& folder, const std::string& node_id) {
    return fmt::format("The program of '{}' {}. {}", node_id, ending.description, folder.describe_output());
}

void await_earlier_copy(const Process& earlier, const AttemptFolder& folder, std::optional<Duration> timeout) {
    const auto began = std::chrono::steady_clock::now();
    poll_until([&] {
        if (timeout && std::chrono::steady_clock::now() >= began + *timeout) folder.end_program();
        return !earlier.is_running();
    });
}

void await(Child child, const AttemptFolder& folder, const std::string& node_id) {
    Ending ending;
    poll_until([&] {
        const std::optional<Ending> ended = child.poll();
        if (ended) ending = *ended;
        return ended.has_value();
    });
    refuse_if_cancelled(folder, node_id);
    if (!ending.succeeded) fail(Fault::Execution, "{}", describe_failure(ending, folder, node_id));
    folder.set(Mark::Succeeded);
}

}  // namespace

void CommandExecutor::submit(const runtime::Work& work) {
    Launch launch = plan(work);
    const AttemptFolder folder(settings_.work_directory, work.token);
    const UniqueFd turn = folder.lock(Lock::Submit);
    if (folder.has(Mark::Succeeded)) return;
    if (const std::optional<Process> earlier = folder.program(); earlier && earlier->is_running()) {
        if (work.calls_back) return;
        await_earlier_copy(*earlier, folder, launch.timeout);
    }

    const Child child = start(folder, std::move(launch), work);
    if (work.calls_back) {
        watch(child, folder, work.node_id);
    } else {
        await(child, folder, work.node_id);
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
    const std::string name = config.required_text("command");
    const auto listed = settings_.commands.find(name);
    if (listed == settings_.commands.end() || listed->second.empty()) {
        fail(Fault::Execution,
             "The command '{0}' of '{1}' is not listed. To allow it, add \"{0}\" = [\"/path/to/program\"] under "
             "[commands] in Sluice's configuration file",
             name, work.node_id);
    }

    Launch launch;
    launch.arguments = listed->second;
    for (std::string& argument : config.texts("args")) launch.arguments.push_back(std::move(argument));
    launch.environment = {inherited("PATH", "/usr/local/bin:/usr/bin:/bin"), inherited("LANG", "C.UTF-8"),
                          "SLUICE_CALLBACK_URL=" + settings_.callback_url,
                          "SLUICE_PROCESS_INSTANCE_ID=" + work.instance_id, "SLUICE_NODE_ID=" + work.node_id};
    launch.timeout = config.timeout();
    return launch;
}

Child CommandExecutor::start(const AttemptFolder& folder, Launch launch, const runtime::Work& work) const {
    const UniqueFd turn = folder.lock(Lock::Start);
    refuse_if_cancelled(folder, work.node_id);
    return folder.start(std::move(launch), submission(work, settings_.callback_url));
}

void CommandExecutor::watch(Child child, AttemptFolder folder, std::string node_id) {
    watcher_.add([this, child, folder = std::move(folder), node_id = std::move(node_id),
                  ending = std::optional<Ending>()]() mutable {
        if (!ending) ending = child.poll();
        if (!ending) return false;
        try {
            if (ending->succeeded) {
                folder.set(Mark::Succeeded);
            } else if (!folder.has(Mark::Cancelled)) {
                report_failure_(folder.token(), describe_failure(*ending, folder, node_id));
            }
        } catch (const Error& error) {
            // A lost report would leave the step waiting for ever. Other refusals mean that the step or its folder has
            // gone.
            if (error.fault() == Fault::Unavailable) throw;
        }
        return true;
    });
}

}  // namespace sluice::jobexecutor

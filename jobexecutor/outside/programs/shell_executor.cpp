#include "jobexecutor/outside/programs/shell_executor.h"

#include <memory>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "jobexecutor/outside/programs/local_program.h"
#include "jobexecutor/outside/programs/process.h"
#include "runtime/ids.h"

namespace sluice::jobexecutor {
namespace {

std::optional<Ending> poll_within_limit(LocalProgram& program) {
    std::optional<Child>& child = program.child();
    if (!child) return Ending{};
    if (program.folder().output_size() > max_shell_output_bytes) child->kill();
    return child->poll();
}

void clear_away(const AttemptFolder& folder) {
    end_group(folder);
    folder.remove();
}

runtime::ShellResult await(LocalProgram& program, const std::string& node_id) {
    const AttemptFolder& folder = program.folder();
    const Ending ending = poll_for<Ending>([&] { return poll_within_limit(program); });
    const bool flooded = folder.output_size() > max_shell_output_bytes;
    std::string output = printable(folder.output(max_shell_output_bytes));
    clear_away(folder);
    if (flooded) {
        fail(Fault::Execution, "The program of '{}' wrote more than {} bytes", node_id, max_shell_output_bytes);
    }
    if (!ending.status) fail(Fault::Execution, "The program of '{}' {}", node_id, ending.description);
    return {*ending.status, std::move(output)};
}

}  // namespace

runtime::ShellResult ShellExecutor::run(const runtime::ShellCall& call) {
    Launch launch = listed_launch(settings_.commands, call.command, call.arguments, call.node_id);
    launch.folder = call.directory;
    launch.timeout = settings_.shell_timeout;
    launch.keeps_errors = call.keeps_errors;
    if (!call.waits && unawaited_ >= max_unawaited_programs) {
        fail(Fault::Execution, "{} programs of shell tasks that do not wait are already running", unawaited_.load());
    }

    const AttemptFolder folder(settings_.work_directory, runtime::new_secret());
    std::shared_ptr<LocalProgram> program;
    try {
        folder.set_terms({.node_id = call.node_id, .timeout = launch.timeout});
        folder.write(AttemptFolder::input_file, {});
        program = std::make_shared<LocalProgram>(folder, std::move(launch));
    } catch (const Error&) {
        folder.remove();
        throw;
    }
    if (call.waits) return await(*program, call.node_id);
    ++unawaited_;
    watcher_.add([this, folder, program] {
        if (!poll_within_limit(*program)) return false;
        clear_away(folder);
        --unawaited_;
        return true;
    });
    return {};
}

}  // namespace sluice::jobexecutor

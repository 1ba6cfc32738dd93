#include "jobexecutor/outside/slurm/slurm_client.h"

#include <re2/re2.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "jobexecutor/outside/programs/child.h"
#include "jobexecutor/outside/programs/process.h"

namespace sluice::jobexecutor {
namespace {

constexpr std::size_t max_quoted_characters = 2000;
/// The statuses of timeout(1) for a command that it had to end.
constexpr int timed_out = 124;
constexpr int killed = 137;

/// A file in memory, which a child opens by its path.
struct MemoryFile {
    MemoryFile() {
        if (!descriptor) fail(Fault::Execution, "Cannot create a file: {}", std::generic_category().message(errno));
    }
    UniqueFd descriptor{::memfd_create("slurm", MFD_CLOEXEC)};
    std::string path = fmt::format("/proc/self/fd/{}", descriptor.get());
};

/// A job inherits the environment of `sbatch`, so this has only what Slurm and ssh need, and none of Sluice's secrets.
std::vector<std::string> environment_for(const SlurmSettings& settings) {
    std::vector<std::string> environment = clean_environment();
    for (const std::string name : {"HOME", "USER", "LOGNAME", "SSH_AUTH_SOCK", "KRB5CCNAME", "SLURM_CONF"}) {
        const char* value = std::getenv(name.c_str());  // NOLINT(concurrency-mt-unsafe): it never changes.
        if (name == "SLURM_CONF" && !settings.conf.empty()) value = settings.conf.c_str();
        if (value != nullptr) environment.push_back(name + "=" + value);
    }
    return environment;
}

}  // namespace

bool SlurmJob::has_ended() const {
    constexpr std::array ends{"BOOT_FAIL", "CANCELLED",     "COMPLETED", "DEADLINE", "FAILED",
                              "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"};
    return std::find(ends.begin(), ends.end(), state) != ends.end();
}

std::string SlurmJob::describe_state() const { return reason.empty() ? state : fmt::format("{} ({})", state, reason); }

std::string SlurmClient::submit(const std::string& name, const std::string& script, const UniqueFd& lock) const {
    const std::string output = run({"sbatch", "--parsable", "--job-name=" + name}, script, lock.get());
    std::string id;
    if (!RE2::PartialMatch(output, R"((?m)^(\d+)(?:;\S+)?\r?$)", &id)) {
        fail(Fault::Execution, "sbatch named no job. It said: {}", quote(output));
    }
    return id;
}

std::multimap<std::string, SlurmJob> SlurmClient::jobs() const {
    const std::string output = run({"squeue", "--me", "--all", "--states=all", "--format=%A,%T,%j,%r"});
    // The heading tells a list of no jobs from a prefix that ran nothing.
    if (output.find("JOBID,STATE,NAME,REASON") == std::string::npos) {
        fail(Fault::Execution, "squeue gave no list of jobs. It said: {}", quote(output));
    }
    static const RE2 row(R"((\d+),(\w+),([^,]*),(.*))", RE2::Latin1);
    std::multimap<std::string, SlurmJob> jobs;
    for (const std::string& line : split(output, '\n')) {
        SlurmJob job;
        std::string name;
        if (!RE2::FullMatch(line, row, &job.id, &job.state, &name, &job.reason)) continue;
        job.reason = job.reason == "None" ? "" : printable(job.reason);
        jobs.emplace(std::move(name), std::move(job));
    }
    return jobs;
}

std::optional<SlurmJob> SlurmClient::from_accounting(const std::string& name, const std::string& id) const {
    try {
        const std::string output =
            run({"sacct", "--allocations", "--parsable2", "--format=JobName,State", "--jobs=" + id});
        SlurmJob job{id};
        // Ids are used again, so the name must match too. A state may go on, as in `CANCELLED by 1000`.
        if (!RE2::PartialMatch(output, RE2::QuoteMeta(name) + R"(\|(\w+))", &job.state)) return std::nullopt;
        return job;
    } catch (const Error&) {
        return std::nullopt;
    }
}

void SlurmClient::cancel(const std::string& name) const { std::ignore = run({"scancel", "--name=" + name}); }

std::string SlurmClient::run(const std::vector<std::string>& command, const std::string& input, int held) const {
    const MemoryFile input_file;
    const MemoryFile output_file;
    std::ofstream(input_file.path, std::ios::binary) << input;

    // The limit is kept by timeout(1), so that it also ends a command that has outlived Sluice.
    Launch launch{.arguments = {"timeout", "--kill-after=5", std::to_string(slurm_command_timeout.count())},
                  .environment = environment_for(settings_),
                  .folder = "/",
                  .input = input_file.path,
                  .output = output_file.path,
                  .held = held};
    launch.arguments.insert(launch.arguments.end(), settings_.prefix.begin(), settings_.prefix.end());
    launch.arguments.insert(launch.arguments.end(), command.begin(), command.end());
    Child child(std::move(launch));
    const auto ending = poll_for<Ending>([&] { return child.poll(); });

    std::ostringstream output;
    output << std::ifstream(output_file.path, std::ios::binary).rdbuf();
    if (ending.status == 0) return output.str();
    const int status = ending.status.value_or(0);
    const bool late = status == timed_out || status == killed;
    fail(Fault::Execution, "{} {}: {}", command.front(),
         late ? fmt::format("gave no answer in {} s", slurm_command_timeout.count()) : ending.description,
         abbreviate(printable(trim(output.str())), max_quoted_characters));
}

}  // namespace sluice::jobexecutor

#include "jobexecutor/outside/slurm/job_monitor.h"

#include <re2/re2.h>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "jobexecutor/outside/programs/supervisor.h"
#include "runtime/commands/steps.h"
#include "runtime/log.h"

namespace sluice::jobexecutor {
namespace {

using Mark = AttemptFolder::Mark;

constexpr std::chrono::minutes pause_between_rounds(1);
/// NFS may show this machine a job's last files a minute after they were written.
constexpr std::chrono::seconds file_system_lag(90);
constexpr std::size_t max_name_start = 40;

/// A submission whose answer was lost can leave a second job of the same name, which runs nothing.
std::optional<SlurmJob> find_job(const std::multimap<std::string, SlurmJob>& jobs, const std::string& name,
                                 const AttemptFolder& folder) {
    const auto [first, last] = jobs.equal_range(name);
    std::optional<SlurmJob> found;
    for (auto each = first; each != last; ++each) {
        if (!each->second.has_ended()) return each->second;
        if (each->second.id == job_id_in(folder)) found = each->second;
    }
    return found;
}

}  // namespace

std::string job_id_in(const AttemptFolder& folder) {
    std::string id;
    RE2::FullMatch(folder.read(job_file), "(\\d+)\n", &id);
    return id;
}

std::string job_name(const AttemptFolder& folder, const std::string& node_id) {
    std::string start = node_id;
    static const RE2 unsafe("[^A-Za-z0-9_]+");
    RE2::GlobalReplace(&start, unsafe, "_");
    return fmt::format("{}-{}", start.substr(0, max_name_start), folder.path().filename().string());
}

JobMonitor::JobMonitor(const ExecutorSettings& settings, const SlurmClient& slurm, const EngineLink& engine)
    : settings_(settings), slurm_(slurm), engine_(engine), watcher_(settings.slurm.poll_interval) {
    std::error_code unreadable;
    if (settings.commands.empty() && !std::filesystem::exists(settings.job_directory, unreadable)) return;
    watcher_.add([this] {
        if (Clock::now() >= next_round_) make_round();
        poll();
        return false;
    });
}

void JobMonitor::follow(const AttemptFolder& folder) {
    const std::string node_id = folder.terms().node_id;
    const std::lock_guard lock(mutex_);
    added_.try_emplace(job_name(folder, node_id), Followed{folder, node_id});
}

void JobMonitor::make_round() {
    next_round_ = Clock::now() + pause_between_rounds;
    AttemptFolder::for_each_in(settings_.job_directory, [&](const AttemptFolder& folder) {
        if (folder.has(Mark::Running)) {
            follow(folder);
        } else if (folder.age() > settings_.retention) {
            folder.remove();
        }
    });
}

void JobMonitor::poll() {
    // Before Slurm is asked, or a job that is submitted meanwhile would seem to have gone.
    {
        const std::lock_guard lock(mutex_);
        followed_.merge(added_);
        added_.clear();
    }
    if (followed_.empty()) return;

    std::string trouble;
    const auto noting_trouble = [&](const auto& action) {
        try {
            action();
        } catch (const std::exception& error) {
            trouble = error.what();
        }
    };
    noting_trouble([&] {
        const std::multimap<std::string, SlurmJob> jobs = slurm_.jobs();
        for (auto each = followed_.begin(); each != followed_.end();) {
            bool done = false;
            noting_trouble([&] { done = review(each->second, find_job(jobs, each->first, each->second.folder)); });
            each = done ? followed_.erase(each) : std::next(each);
        }
    });
    if (!trouble.empty() && trouble != last_trouble_) log::warn("Steps go on waiting for Slurm. {}", trouble);
    last_trouble_ = trouble;
}

bool JobMonitor::review(Followed& followed, const std::optional<SlurmJob>& job) const {
    const AttemptFolder& folder = followed.folder;
    if (job && !job->has_ended()) {
        if (job->state == "COMPLETING") return false;
        if (folder.has(Mark::Cancelled)) slurm_.cancel(job_name(folder, followed.node_id));
        show_state(followed, *job);
        return false;
    }
    if (job && job->state == "COMPLETED" && !exit_status(folder)) {
        if (!followed.completed_at) followed.completed_at = Clock::now();
        if (Clock::now() < *followed.completed_at + file_system_lag) return false;
    }
    if (!folder.has(Mark::Cancelled)) settle(folder, outcome_of(followed, job));
    folder.clear(Mark::Running);
    return true;
}

void JobMonitor::settle(const AttemptFolder& folder, const runtime::Callback& outcome) const {
    if (folder.terms().settling != AttemptFolder::Settling::Waiter) return deliver(engine_, folder, outcome);
    constexpr const char* draft = ".verdict-draft";
    folder.write(draft, outcome.message.value_or(""));
    std::filesystem::rename(folder.path() / draft, folder.path() / verdict_file);
}

void JobMonitor::show_state(Followed& followed, const SlurmJob& job) const {
    // A running job may report progress of its own, which this must not replace.
    const bool has_begun = job.state == "RUNNING";
    const std::string state = has_begun ? job.state : job.describe_state();
    if (state == followed.shown) return;
    deliver(engine_, followed.folder,
            {followed.folder.token(), std::string(runtime::statuses::running),
             fmt::format("Slurm job {} is {}", job.id, state)});
    followed.shown = state;
}

runtime::Callback JobMonitor::outcome_of(const Followed& followed, std::optional<SlurmJob> job) const {
    const AttemptFolder& folder = followed.folder;
    const std::string id = job_id_in(folder);
    const std::optional<int> status = exit_status(folder);
    const bool stopped = folder.has(Mark::Stopped);
    if (!job && status == 0 && !stopped) return success_of(folder);
    if (!job) job = slurm_.from_accounting(job_name(folder, followed.node_id), id);
    if (job && job->state == "COMPLETED" && !stopped) return success_of(folder);

    std::string sentence = fmt::format("The Slurm job {} of '{}' ", id, followed.node_id);
    if (job && job->has_ended() && job->state != "COMPLETED") {
        sentence += "ended as " + job->describe_state();
    } else {
        sentence += stopped ? "was stopped from outside" : "has ended, and Slurm no longer remembers it";
    }
    if (folder.has(Mark::Queued)) {
        sentence += fmt::format(". Its program never started; a job needs to write in {}",
                                settings_.cluster_job_directory.string());
    } else if (status) {
        sentence += ". Its program " + describe_exit(*status);
    }
    return failure_of(folder, sentence);
}

}  // namespace sluice::jobexecutor

#include "jobexecutor/outside/programs/program_queue.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "bpmn/error.h"
#include "jobexecutor/outside/programs/process.h"
#include "runtime/commands/job_run.h"
#include "runtime/commands/steps.h"
#include "runtime/log.h"

namespace sluice::jobexecutor {
namespace {

using Mark = AttemptFolder::Mark;
using Settling = AttemptFolder::Settling;

/// Held while a program is queued, started or marked as cancelled.
constexpr const char* start_lock = ".start-lock";
constexpr std::chrono::seconds pause_when_crowded(3);

runtime::Callback outcome_of(const AttemptFolder& folder) {
    const AttemptFolder::Terms terms = folder.terms();
    const auto failure = [&](std::string_view how) {
        return failure_of(folder, fmt::format("The program of '{}' {}", terms.node_id, how));
    };
    if (folder.has(Mark::Overdue)) {
        return failure(fmt::format("was stopped at its timeout of {} ms", terms.timeout.value_or(Duration()).count()));
    }
    const std::optional<int> status = exit_status(folder);
    if (!status) return failure("left no exit status: it could not start, was killed, or the machine restarted");
    if (*status != 0) return failure(describe_exit(*status));
    return folder.has(Mark::Stopped) ? failure("was stopped from outside") : success_of(folder);
}

bool is_pending(const AttemptFolder& folder) { return folder.has(Mark::Queued) || folder.has(Mark::Running); }

Launch supervisor_launch() { return {{"bash", "-c", std::string(supervisor_script()), "sluice"}, clean_environment()}; }

}  // namespace

ProgramQueue::ProgramQueue(const ExecutorSettings& settings, const EngineLink& engine)
    : settings_(settings), engine_(engine) {
    std::error_code unreadable;
    if (settings.commands.empty() && !std::filesystem::exists(settings.work_directory, unreadable)) return;
    const auto order_round = [this] {
        watcher_.add([this] {
            make_round();
            return true;
        });
        return false;
    };
    // This one comes before any new program, so that those from before a restart count against the limit.
    order_round();
    rounds_.add(order_round);
}

runtime::Submission ProgramQueue::run(const std::string& token, const Order& order) {
    const AttemptFolder folder(settings_.work_directory, token);
    runtime::Submission submission{.log = folder.path() / AttemptFolder::log_file};
    if (order.terms.settling == Settling::Waiter) {
        submission.result = await(folder, order);
    } else {
        admit(folder, order);
    }
    return submission;
}

void ProgramQueue::cancel(const std::string& token) const {
    const AttemptFolder folder(settings_.work_directory, token);
    {
        const UniqueFd turn = folder.lock(start_lock);
        folder.set(Mark::Cancelled);
        folder.clear(Mark::Queued);
    }
    end_group(folder);
}

std::filesystem::path ProgramQueue::folder_of(const std::string& token) const {
    return AttemptFolder::path_for(settings_.work_directory, token);
}

void ProgramQueue::admit(const AttemptFolder& folder, const Order& order) {
    const UniqueFd turn = folder.lock(start_lock);
    folder.refuse_if_cancelled(order.terms.node_id);
    if (!is_pending(folder) && (!was_started(folder) || folder.has(Mark::Failed))) {
        write_order(folder, order);
        folder.set(Mark::Queued);
    }
    if (folder.has(Mark::Queued)) enqueue(folder);
}

std::optional<std::string> ProgramQueue::await(const AttemptFolder& folder, const Order& order) {
    const auto leave = [](std::atomic<int>* callers) { --*callers; };
    const std::unique_ptr<std::atomic<int>, decltype(leave)> place(&waiting_callers_, leave);
    if (++waiting_callers_ > max_waiting_callers) {
        throw runtime::Postponed("Too many steps are waiting for their programs", pause_when_crowded);
    }
    admit(folder, order);
    poll_until([&] { return !is_pending(folder); });
    folder.refuse_if_cancelled(order.terms.node_id);
    const runtime::Callback outcome = outcome_of(folder);
    if (outcome.status == runtime::statuses::success) return outcome.result;
    folder.set(Mark::Failed);
    throw Error(Fault::Execution, outcome.message.value_or(""));
}

void ProgramQueue::enqueue(const AttemptFolder& folder) {
    const std::lock_guard lock(mutex_);
    if (!queued_tokens_.insert(folder.token()).second) return;
    queue_.push_back(folder);
    watcher_.add([this] {
        start_queued();
        return true;
    });
}

void ProgramQueue::make_round() {
    std::vector<std::pair<Duration, AttemptFolder>> queued;
    AttemptFolder::for_each_in(settings_.work_directory, [&](const AttemptFolder& folder) {
        if (folder.has(Mark::Running)) {
            if (std::optional<LocalProgram> program = LocalProgram::adopt(folder)) watch(std::move(*program));
        } else if (folder.has(Mark::Queued)) {
            queued.emplace_back(folder.age(AttemptFolder::file_of(Mark::Queued)), folder);
        } else if (folder.age() > settings_.retention && !has_running_group(folder)) {
            folder.remove();
        }
    });
    std::sort(queued.begin(), queued.end(), [](const auto& one, const auto& other) { return one.first > other.first; });
    for (const auto& [age, folder] : queued) enqueue(folder);
}

void ProgramQueue::start_queued() {
    while (running_ < settings_.max_commands) {
        std::unique_lock lock(mutex_);
        if (queue_.empty()) return;
        const AttemptFolder folder = std::move(queue_.front());
        queue_.pop_front();
        queued_tokens_.erase(folder.token());
        lock.unlock();
        try {
            start(folder);
        } catch (const std::exception& error) {
            give_up(folder, error.what());
        }
    }
}

void ProgramQueue::start(const AttemptFolder& folder) {
    const UniqueFd turn = folder.lock(start_lock);
    if (folder.has(Mark::Queued) && !folder.has(Mark::Running)) watch(LocalProgram(folder, supervisor_launch()));
}

void ProgramQueue::give_up(const AttemptFolder& folder, const std::string& why) {
    log::warn("A step's program could not be started. {}", why);
    watcher_.add([this, folder, why] {
        if (!std::filesystem::exists(folder.path())) return true;
        folder.write(AttemptFolder::log_file, why);
        settle(folder);
        return true;
    });
}

void ProgramQueue::watch(LocalProgram program) {
    ++running_;
    const bool adopted = !program.child();
    watcher_.add([this, adopted, watched = std::make_shared<LocalProgram>(std::move(program))] {
        if (!watched->has_ended()) return false;
        // Sluice died just before it started the program.
        const bool unstarted = adopted && watched->folder().has(Mark::Queued);
        if (!unstarted) settle(watched->folder());
        watched->release();
        if (unstarted) enqueue(watched->folder());
        --running_;
        start_queued();
        return true;
    });
}

void ProgramQueue::settle(const AttemptFolder& folder) const {
    folder.clear(Mark::Queued);  // A supervisor that was killed at once has left the mark.
    const Settling settling = folder.terms().settling;
    if (settling == Settling::Waiter) return;
    const runtime::Callback outcome = outcome_of(folder);
    const bool handed_on = outcome.status == runtime::statuses::success && !outcome.result;
    if (settling == Settling::Exit || !handed_on) deliver(engine_, folder, outcome);
}

}  // namespace sluice::jobexecutor

#include "jobexecutor/outside/caretaker.h"

#include "bpmn/error.h"
#include "runtime/log.h"

namespace sluice::jobexecutor {
namespace {

constexpr std::chrono::minutes pause_between_rounds(1);

}  // namespace

Caretaker::Caretaker(const ExecutorSettings& settings, const ReportFailure& report_failure)
    : settings_(settings), report_failure_(report_failure) {
    std::error_code unreadable;
    if (settings.commands.empty() && !std::filesystem::exists(settings.work_directory, unreadable)) return;
    watcher_.add([this] {
        if (std::chrono::steady_clock::now() >= next_round_) make_round();
        return false;
    });
}

void Caretaker::make_round() {
    next_round_ = std::chrono::steady_clock::now() + pause_between_rounds;
    for (const AttemptFolder& folder : AttemptFolder::all_in(settings_.work_directory)) {
        try {
            if (folder.has(AttemptFolder::Mark::Running)) {
                if (AttemptFolder::Guard guard = folder.take_over()) adopt(folder, std::move(guard));
            } else if (folder.age() > settings_.retention && !folder.has_running_group()) {
                folder.remove();
            }
        } catch (const std::exception& error) {
            log::warn("An attempt's folder is left as it is. {}", error.what());
        }
    }
}

/// Only a parent learns an exit status. So once the whole group has gone, a step that still has no callback has failed;
/// for one that has had it, the engine ignores the report.
void Caretaker::adopt(const AttemptFolder& folder, AttemptFolder::Guard guard) {
    watcher_.add([this, folder, guard = std::move(guard), terms = folder.terms(), overdue = false]() mutable {
        if (!folder.is_guarded_by(guard)) return true;
        if (folder.has_running_group()) {
            folder.cap_output();
            if (!terms.deadline || std::chrono::system_clock::now() < *terms.deadline) return false;
            overdue = true;
            folder.end_program();
        }
        if (terms.calls_back) {
            const char* how = overdue ? "was stopped at its timeout"
                                      : "has ended without calling back, and a restart of Sluice lost its exit status";
            report(report_failure_, folder, folder.describe_failure(terms.node_id, how));
        }
        folder.release(guard);
        return true;
    });
}

void report(const ReportFailure& report_failure, const AttemptFolder& folder, const std::string& message) {
    try {
        if (!folder.has(AttemptFolder::Mark::Cancelled)) report_failure(folder.token(), message);
    } catch (const Error& error) {
        if (error.fault() == Fault::Unavailable) throw;
    }
}

}  // namespace sluice::jobexecutor

#pragma once

#include <array>

#include "runtime/state/history.h"
#include "runtime/state/repository.h"
#include "runtime/store/fields.h"

/// The columns of each kind of row.
namespace sluice::runtime::store {

/// By JobState.
inline constexpr std::array<std::string_view, 5> job_tables{"act_ru_job", "act_ru_timer_job", "act_ru_suspended_job",
                                                            "act_ru_deadletter_job", "act_ru_external_job"};
inline constexpr std::array job_states{JobState::Ready, JobState::Timer, JobState::Suspended, JobState::Dead,
                                       JobState::External};

inline std::string_view table_of(JobState state) { return job_tables.at(static_cast<std::size_t>(state)); }

inline bool is_lockable(JobState state) { return state != JobState::Suspended && state != JobState::Dead; }

/// A job's columns depend on its state, so reading one starts from this.
inline Job blank_job(JobState state) {
    Job job;
    job.state = state;
    return job;
}

/// The id in ACT_GE_BYTEARRAY of a job's payload. Its failure's text has the job's own id.
inline Id payload_id(const Job& job) { return digest(job.id); }

struct RootRow {
    Id id;
    std::int64_t revision = 0;
    int last_number = 0;
};

struct Blob {
    Id id;
    std::string_view name;
    std::string_view content;
};

/// A row of ACT_HI_ACTINST.
struct Activity {
    Id id, definition_id, instance_id, execution_id, task_id, called_id;
    std::string activity_id, type, tenant;
    Text name, assignee;
    Time start_time;
    MaybeTime end_time;
};

void fields(Fields& walk, RootRow& root);
void fields(Fields& walk, Blob& blob);
void fields(Fields& walk, Execution& execution);
void fields(Fields& walk, Task& task);
void fields(Fields& walk, Variable& variable);
void fields(Fields& walk, Job& job);
void fields(Fields& walk, Subscription& subscription);
void fields(Fields& walk, Link& link);
void fields(Fields& walk, Attempt& attempt);
void fields(Fields& walk, PastInstance& instance);
void fields(Fields& walk, PastTask& task);
void fields(Fields& walk, LogEntry& entry);
void fields(Fields& walk, Pack& pack);
void fields(Fields& walk, Activity& activity);
void fields(Fields& walk, Deployment& deployment);
void fields(Fields& walk, Definition& definition);

}  // namespace sluice::runtime::store

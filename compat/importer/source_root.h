#pragma once

#include <string>
#include <vector>

#include "runtime/state/history.h"

/// Flowable's rows, read column for column into the engine's structs. Times are UTC and values are decoded, but the
/// rows still mean what they meant to Flowable.
namespace sluice::importer {

using runtime::Id;
using runtime::MaybeTime;
using runtime::Text;

/// A row of ACT_HI_ACTINST or ACT_RU_ACTINST. An activity that is in both is read once.
struct SourceActivity {
    Id id, instance_id, definition_id, execution_id, task_id, called_id;
    std::string activity_id, type, tenant;
    Text name, assignee, delete_reason;
    Time start;
    MaybeTime end;
    /// Its place within the transaction that began it.
    int order = 0;
    /// False if only ACT_RU_ACTINST has it.
    bool in_history = true;
    /// The visit that it has become; 0 for none. History shows that visit under this activity's id.
    int visit_number = 0;
};

/// `collector_id` is SUB_SCOPE_ID_, and `instance_id` is SCOPE_ID_ if there is no PROC_INST_ID_.
struct SourceVariable : runtime::Variable {
    /// TYPE_ and SCOPE_TYPE_.
    std::string type, scope_type;
    /// Set for a type that Sluice does not have, whose `value` is a JSON object of its columns.
    Text text, text2;
    Text meta_info;
};

/// `handler` and `configuration` are Flowable's, `failure` is the message and `failure_details` the stack trace. The
/// lock is as Flowable left it.
struct SourceJob : runtime::Job {
    std::string scope_type;
    /// The content of CUSTOM_VALUES_ID_.
    Text custom_values;
};

/// All that Flowable holds about an outermost running instance and those that it called, an ended instance, a
/// standalone task, a definition's starts, or a job of no definition.
struct SourceRoot {
    Id id;

    /// With `history` set, and with no `process`, `node` or `visit`.
    std::vector<runtime::Execution> executions;
    std::vector<runtime::Task> tasks;
    std::vector<SourceVariable> variables;
    std::vector<runtime::Link> links;
    std::vector<SourceJob> jobs;
    std::vector<runtime::Subscription> subscriptions;

    /// Open and closed, by start and then by `order`.
    std::vector<SourceActivity> activities;
    /// These four have only what the runtime tables no longer hold.
    std::vector<runtime::PastInstance> past_instances;
    std::vector<runtime::PastTask> past_tasks;
    std::vector<SourceVariable> past_variables;
    std::vector<runtime::Link> past_links;

    [[nodiscard]] bool is_running() const {
        return !executions.empty() || !tasks.empty() || !links.empty() || !jobs.empty() || !subscriptions.empty();
    }
};

}  // namespace sluice::importer

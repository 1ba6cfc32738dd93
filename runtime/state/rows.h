#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bpmn/model/history_level.h"
#include "bpmn/value/value.h"
#include "runtime/ids.h"

namespace sluice::bpmn {
struct Node;
struct Process;
}  // namespace sluice::bpmn

/// The rows of running work. Each has an `owner` that it is listed under, and an `order` among that owner's rows.
/// Neither may change while the row is in a Table.
namespace sluice::runtime {

using Text = std::optional<std::string>;
using MaybeTime = std::optional<Time>;
using bpmn::HistoryLevel;

struct Row {
    Id id;
    int revision = 1;
    /// Whether the running command has changed the row, and whether it has removed it.
    bool touched = false;
    bool gone = false;

    [[nodiscard]] static std::string_view order() { return {}; }
};

/// A row that history shows while it is open and keeps once it has closed, as far as its instance's level says.
struct RecordedRow : Row {
    HistoryLevel history = HistoryLevel::Audit;
};

/// The types of the visits that history never shows.
namespace visit_types {
/// The whole of a multi-instance activity, whose rounds are visits of their own.
inline constexpr std::string_view loop = "loop";
/// The firing of a join, caused by the arrivals that it consumed.
inline constexpr std::string_view firing = "firing";
/// The change of an instance to another definition. Earlier visits were made in another model.
inline constexpr std::string_view migration = "migration";
/// The arrival at a tolerant join of the news that one of its paths was rejected.
inline constexpr std::string_view loss = "loss";
}  // namespace visit_types

/// One stay of a token at a node, or its passage along a flow. Numbers rise within a root, from 1.
struct Visit {
    int number = 0;
    /// The visit to the enclosing sub-process, multi-instance activity or call activity; 0 at the top.
    int scope = 0;
    /// The visits that led here: one, except where a join fires or a move merges tokens.
    std::vector<int> causes;
    bool open = false;
    /// Empty for a visit that history does not show, such as one whose asynchronous start has not run yet.
    MaybeTime start;
    std::string type;
    Text name;
    /// Set just before the visit closes.
    Id task_id, called_id;
    Text assignee;
};

/// A process instance, a token, or a row that holds a scope or a boundary event.
struct Execution : RecordedRow {
    Id instance_id, parent_id, caller_id, root_id, definition_id;
    std::string activity_id, tenant;
    bool active = true;
    bool scope = false;
    bool loop_root = false;
    /// It is no token: it waits for an event sub-process's start, or keeps a finished sub-process for compensation.
    bool event_scope = false;
    /// Whether a trigger has come for a triggerable task whose work is not done yet.
    bool triggered = false;
    bool suspended = false;
    Time start_time;
    /// The present visit, or the last one. For an instance, only the number of its caller's visit.
    Visit visit;

    /// A JSON object that approvals keep: a token's ballot, a scope's forks, or why an instance is on hold.
    Text approval;

    // Instances only.
    /// Whether its starter has taken it back, and has not resubmitted it.
    bool withdrawn = false;
    Text name, business_key, business_status, start_user;
    std::string start_activity_id;
    /// The node whose exclusive job is calling the outside, and since when.
    Text lock_owner;
    MaybeTime lock_time;

    // Found from `definition_id` and `activity_id`; null in the results of a query.
    const bpmn::Process* process = nullptr;
    const bpmn::Node* node = nullptr;

    [[nodiscard]] bool is_instance() const { return parent_id.empty(); }
    [[nodiscard]] std::string_view owner() const { return is_instance() ? caller_id : parent_id; }
};

enum class Delegation { None, Pending, Resolved };

struct Task : RecordedRow {
    Id execution_id, instance_id, definition_id, parent_task_id;
    std::string key, tenant;
    Text name, description, assignee, owner_user, category, form_key, claimed_by;
    /// OVERDUE while it is open; once it has ended, what became of it in an approval, such as APPROVED.
    Text outcome;
    /// A JSON object that approvals keep: its parallel path, who delegated it, and at its end the count.
    Text approval;
    Delegation delegation = Delegation::None;
    int priority = 50;
    /// How many sub-tasks it has been given, so that ending a task without any needs no query.
    int sub_tasks = 0;
    bool suspended = false;
    Time create_time, update_time;
    MaybeTime due_date, claim_time;

    [[nodiscard]] std::string_view owner() const { return execution_id; }
};

struct Variable : RecordedRow {
    std::string name;
    Id execution_id, instance_id, task_id;
    /// Set instead of an execution for what rounds or a worker have delivered. History never shows these.
    Id collector_id;
    Value value;
    Time create_time, update_time;

    [[nodiscard]] std::string_view owner() const {
        if (!task_id.empty()) return task_id;
        return execution_id.empty() ? collector_id : execution_id;
    }
    [[nodiscard]] std::string_view order() const { return name; }
};

/// Which of Flowable's tables holds the job.
enum class JobState { Ready, Timer, Suspended, Dead, External };
enum class JobType { Message, Timer, Worker };

namespace handlers {
inline constexpr std::string_view continuation = "async-continuation";
inline constexpr std::string_view leave = "async-after";
inline constexpr std::string_view call_end = "async-complete-call-actiivty";  // Flowable's spelling.
inline constexpr std::string_view worker = "external-worker-complete";
inline constexpr std::string_view loop_end = "parallel-multi-instance-no-waits-async-leave";
inline constexpr std::string_view timer = "trigger-timer";
inline constexpr std::string_view start_timer = "timer-start-event";
inline constexpr std::string_view signal = "event";
inline constexpr std::string_view suspend_definition = "suspend-processdefinition";
inline constexpr std::string_view activate_definition = "activate-processdefinition";
inline constexpr std::string_view set_variables = "set-async-variables";
inline constexpr std::string_view migration = "process-migration";
inline constexpr std::string_view batch_status = "process-migration-status";
inline constexpr std::string_view cancel_work = "sluice-cancel-work";
}  // namespace handlers

inline constexpr int default_attempts = 3;

struct Job : Row {
    JobState state = JobState::Ready;
    JobType type = JobType::Message;
    std::string handler;
    Text configuration, repeat, category, element_name;
    Id execution_id, instance_id, definition_id, correlation_id;
    std::string element_id, tenant;
    bool exclusive = true;
    int retries = default_attempts;
    MaybeTime due_date;
    Time create_time;
    /// The whole text of the last failure. A list holds only its start.
    Text failure;
    /// What a worker gave as the whole text instead. Never read back.
    Text failure_details;
    /// JSON of any length: the work to cancel, or answers that arrived while the instance was suspended.
    Text payload;
    /// A worker's lock. A node's lease changes without a command, so it is current only in the results of a query.
    Text lock_owner;
    MaybeTime lock_expiry;

    [[nodiscard]] std::string_view owner() const { return execution_id; }
};

/// A wait for a message, a signal or a change of a variable, or an activity that can be compensated. One that starts a
/// process has no execution.
struct Subscription : Row {
    std::string type, name, activity_id, tenant;
    Text configuration;
    Id execution_id, instance_id, definition_id;
    Time create_time;

    [[nodiscard]] std::string_view owner() const { return execution_id; }
};

/// A user's or group's part in a task, an instance or a definition.
struct Link : RecordedRow {
    std::string type, user, group;
    Id task_id, instance_id, definition_id;
    Time create_time;

    [[nodiscard]] std::string_view owner() const {
        if (!task_id.empty()) return task_id;
        return instance_id.empty() ? definition_id : instance_id;
    }
    [[nodiscard]] std::string_view order() const { return user; }
    [[nodiscard]] bool means_same(const Link& other) const {
        return other.type == type && other.user == user && other.group == group;
    }
};

namespace statuses {
inline constexpr std::string_view init = "INIT";
inline constexpr std::string_view running = "RUNNING";
inline constexpr std::string_view success = "SUCCESS";
inline constexpr std::string_view failed = "FAILED";
inline constexpr std::string_view cancelled = "CANCELLED";
}  // namespace statuses

/// One attempt of a long-running step. Its id is the secret that a callback presents. Removing it from its root only
/// closes it: the row stays, to answer late callbacks.
struct Attempt : Row {
    Id execution_id, instance_id, root_id;
    std::string node_id, callback_node_id, executor, status;
    Text run_id, message, result;
    /// Counts the attempts of its drawn node in its instance, from 1.
    int number = 1;
    /// The JSON object of the parameters that it was submitted with.
    Text request;
    /// The executor's own name for the work, such as a Slurm job's id, and the path of its log.
    Text external_id, log;
    /// The JSON object of a callback's other fields.
    Text extra;
    Time create_time, update_time;

    [[nodiscard]] bool is_final() const { return status == statuses::success || status == statuses::failed; }
    [[nodiscard]] std::string_view owner() const { return execution_id; }
};

}  // namespace sluice::runtime

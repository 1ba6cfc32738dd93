#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/state/history.h"
#include "runtime/store/database.h"

/// The log of approvals, and their tasks and instances as people see them.
namespace sluice::runtime::store {

/// A row of flow_task.
struct FlowTask {
    Id id, instance_id;
    std::string node_id, status;
    Text name, assignee, delegator, path_status;
    std::optional<int> total, completed;
    Time create_time;
    MaybeTime due_time, end_time;
};

/// A row of flow_instance.
struct FlowInstance {
    Id id, definition_id;
    std::string status;
    Text name, process_name, business_key, starter, reason, resume_on;
    Time start_time;
    MaybeTime end_time;
};

/// The entries of an instance and of those that it called, in the order in which things happened.
[[nodiscard]] std::vector<LogEntry> log_of(Database& database, const Id& instance_id);
/// Their tasks, oldest first.
[[nodiscard]] std::vector<FlowTask> flow_tasks_of(Database& database, const Id& instance_id);
/// Those that exist, in the order given.
[[nodiscard]] std::vector<FlowTask> flow_tasks(Database& database, const std::vector<Id>& ids);
[[nodiscard]] std::vector<FlowInstance> flow_instances(Database& database, const std::vector<Id>& ids);
/// Whether the user started the instance, was named in its log, or has had one of its tasks.
[[nodiscard]] bool takes_part(Database& database, const Id& instance_id, const std::string& user);

enum class Folder { ToDo, Done, Started, Copied };
struct FolderPage {
    /// Of tasks in the first two folders, and of instances in the others. Newest first.
    std::vector<Id> ids;
    std::int64_t total = 0;
};
/// A tenant narrows it to that one's.
[[nodiscard]] FolderPage folder_page(Database& database, Folder folder, const std::string& user, const Text& tenant,
                                     std::int64_t start, std::int64_t size);

/// The open tasks that are assigned to the user or that the user has delegated, each with its root.
[[nodiscard]] std::vector<std::pair<Id, Id>> tasks_held_by(Database& database, const std::string& user,
                                                           const Text& tenant);

/// A task that someone has finished, as taking it back needs it.
struct DecidedTask {
    Id instance_id, execution_id;
    std::string node_id;
    Text assignee, approval;
    /// False once a return, a withdrawal or taking it back has undone it.
    bool stands = true;
};
[[nodiscard]] std::optional<DecidedTask> decided_task(Database& database, const Id& id);

/// Marks as invalid the decisions that were made in these visits or on these tasks.
[[nodiscard]] Query void_decisions(const std::vector<Id>& instance_ids, const std::vector<int>& visits,
                                   const std::vector<Id>& task_ids);
/// Counts the decisions of one visit as those of another, which goes on from them.
[[nodiscard]] Query carry_decisions(const Id& instance_id, int from_visit, int to_visit);

}  // namespace sluice::runtime::store

#pragma once

#include <vector>

#include "runtime/ids.h"
#include "runtime/store/database.h"

/// Statements that erase history, for a command to commit.
namespace sluice::runtime::store {

/// Ended instances, with the ended instances that they called, and their tasks' sub-tasks.
[[nodiscard]] Query erase_instances(const std::vector<Id>& instance_ids);
/// All that has closed in one instance.
[[nodiscard]] Query erase_packs(const Id& instance_id);
/// Every ended instance of the definitions, likewise.
[[nodiscard]] Query erase_instances_of(const std::vector<Id>& definition_ids);
/// Ended tasks, with their variables, links, notes and sub-tasks.
[[nodiscard]] Query erase_tasks(const std::vector<Id>& task_ids);

/// Those of the instances whose history cannot be erased yet.
[[nodiscard]] std::vector<Id> still_running(Database& database, const std::vector<Id>& instance_ids);

}  // namespace sluice::runtime::store

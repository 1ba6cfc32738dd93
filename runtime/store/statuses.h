#pragma once

#include <vector>

#include "runtime/store/runs.h"

/// Statuses, as the functions and views of the migration that creates sluice_run derive them.
namespace sluice::runtime {

struct NodeStatus {
    /// As drawn.
    std::string id;
    Text name;
    /// INIT, RUNNING, WAITING_USER, WAITING_CALLBACK, SUSPENDED, SUCCESS, ERROR or CANCELLED.
    std::string status;
    /// The secrets of the attempts that await a callback: several for a multi-instance task.
    std::vector<std::string> tokens;
    /// Why it failed, or what its last callback said.
    Text message;
    /// Of its latest attempt. The number is 0 if it has none.
    int attempt = 0;
    Text result, external_id;
};

struct InstanceStatus {
    /// For a run that has not started, its runId.
    Id id;
    std::string run_id;
    Id definition_id;
    /// INIT, RUNNING, SUSPENDED, SUCCESS, ERROR or CANCELLED.
    std::string status;
    std::vector<NodeStatus> nodes;
};

namespace store {

/// From one snapshot. `drawing` is as for sluice_drawing. The status is empty if the instance has gone.
[[nodiscard]] InstanceStatus read_status(Database& database, const Located& located, const Id& root_id,
                                         std::string_view drawing);

/// A page of a list, newest first. Each filter that is set must hold.
struct RunSearch {
    Text status, definition_id, run_id;
    int start = 0;
    int size = 0;
    Text tenant;
};

/// Each is a JSON array of objects, with the names of `/api/v1`.
[[nodiscard]] std::string runs_as_json(Database& database, const RunSearch& search);
[[nodiscard]] std::string dead_letters_as_json(Database& database, const RunSearch& search);

}  // namespace store
}  // namespace sluice::runtime

#pragma once

#include <map>
#include <optional>
#include <vector>

#include "runtime/state/rows.h"
#include "runtime/store/database.h"

/// The tables of long-running steps: process_node_param and async_task_record.
namespace sluice::runtime::store {

struct NodeKey {
    Id definition_id;
    std::string run_id, node_id;
};

/// A JSON object; empty if none was saved.
[[nodiscard]] Text node_parameters(Database& database, const NodeKey& key);
[[nodiscard]] std::map<std::string, std::string> parameters_by_node(Database& database, const Id& definition_id,
                                                                    std::string_view run_id);
[[nodiscard]] Query save_node_parameters(const NodeKey& key, std::string_view json, Time now);
/// Records the instance on every parameter row of the run.
[[nodiscard]] Query link_run(const Id& definition_id, std::string_view run_id, const Id& instance_id, Time now);

/// The newest instance, running or ended, that was started with this `runId`; empty if there is none.
[[nodiscard]] Id instance_of_run(Database& database, std::string_view run_id);

/// `gone` if it has been closed.
[[nodiscard]] std::optional<Attempt> attempt_by_token(Database& database, std::string_view token);
/// The number of the latest attempt of each drawn task that has had one.
[[nodiscard]] std::map<std::string, int> attempt_counts(Database& database, const Id& instance_id);
/// Oldest first.
[[nodiscard]] std::vector<Attempt> attempts_of(Database& database, const Id& instance_id);

}  // namespace sluice::runtime::store

#pragma once

#include <string>
#include <vector>

#include "runtime/state/rows.h"
#include "runtime/store/database.h"

/// Whose the attempts of `localApp` steps are, and which agents have taken them.
namespace sluice::runtime::store {

struct LocalStep {
    Attempt attempt;
    std::string application;
    Text agent;
};

/// The open attempts that have not been given to a user yet.
[[nodiscard]] std::vector<Attempt> unassigned_local_steps(Database& database);
[[nodiscard]] Query assign_local_step(const Id& token, const std::string& user, const std::string& application);

/// The user's steps that await a callback, oldest first: all of them, or those that one agent has taken.
[[nodiscard]] std::vector<LocalStep> local_steps_of(Database& database, const std::string& user, const Text& agent,
                                                    const Text& tenant);

struct Claim {
    std::string user, agent;
    /// Empty for any.
    std::vector<std::string> applications;
    /// How many steps the agent may hold at once.
    int limit = 1;
    /// Empty for any.
    Text tenant;
};
/// Gives the agent the oldest free steps that are not suspended, up to its limit. No step ever changes its agent.
void claim_local_steps(Database& database, const Claim& claim);

/// Whose the latest attempt is that a token made at a drawn node; empty if nobody's.
[[nodiscard]] std::string local_user(Database& database, const Id& instance_id, const std::string& node_id,
                                     const Id& execution_id);

}  // namespace sluice::runtime::store

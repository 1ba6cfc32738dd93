#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/state/rows.h"
#include "runtime/store/database.h"

namespace sluice::runtime {

/// A job that this node has leased, with what the executor needs in order to schedule it.
struct LeasedJob {
    Id id, root_id;
    /// The instance whose exclusive jobs take turns with this one; empty if it is not exclusive.
    Id lane;
};

}  // namespace sluice::runtime

namespace sluice::runtime::store {

/// Lends each due job to one node at a time. An expired lease makes its job due again, so a job may start more than
/// once; its result is committed at most once. Safe to use from many threads and nodes.
class Leases {
public:
    Leases(Database& database, std::string node) : database_(database), node_(std::move(node)) {}

    struct Claim {
        /// Timers in the order they fell due, then other jobs oldest first.
        std::vector<LeasedJob> jobs;
        MaybeTime next_timer;
    };
    /// Leases up to `limit` timers and `limit` other jobs, without waiting for other nodes.
    [[nodiscard]] Claim claim(Time now, Time expiry, int limit);

    /// Extends those of the leases that this node still holds. With no expiry it gives them up.
    void renew(const std::vector<Id>& job_ids, MaybeTime expiry);

    /// Whether `node` holds a live lease on an exclusive job of the instance.
    [[nodiscard]] bool works_on(const std::string& node, const Id& instance_id, Time now);

private:
    Database& database_;
    std::string node_;
};

/// Reads rows of id, root and lane.
[[nodiscard]] std::vector<LeasedJob> read_jobs(const Result& result);

/// The whole text of a job's last failure; empty if the job is not in that table or has not failed.
[[nodiscard]] Text job_failure(Database& database, JobState state, const Id& job_id);

}  // namespace sluice::runtime::store

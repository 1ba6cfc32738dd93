#pragma once

#include "runtime/store/lists/list.h"

/// Batches that migrate each instance of a definition in a job of its own. A function that returns a Query only
/// builds it.
namespace sluice::runtime::store {

struct Batch {
    Id id, source_id, target_id;
    std::string type = "processMigration";
    /// `inProgress`, then `completed`.
    std::string status = "inProgress";
    std::string tenant, document;
    Time create_time;
    MaybeTime complete_time;
};

struct BatchPart {
    Id id, batch_id, instance_id;
    /// `waiting`, then `success` or `fail`.
    std::string status;
    Text failure;
    MaybeTime complete_time;
};

void fields(Fields& walk, Batch& batch);
void fields(Fields& walk, BatchPart& part);

const List<Batch>& batches();
const List<BatchPart>& batch_parts();

/// The batch of a part; empty if it has been deleted.
[[nodiscard]] std::optional<Batch> batch_of_part(Database& database, const Id& part_id);

/// Whether an instance that is still running has not had its turn in the batch yet.
[[nodiscard]] bool has_work_left(Database& database, const Id& batch_id);

[[nodiscard]] Query insert_batch(const Batch& batch);
/// One waiting part for each instance.
[[nodiscard]] Query insert_batch_parts(const Id& batch_id, const std::vector<Id>& part_ids,
                                       const std::vector<Id>& instance_ids);
[[nodiscard]] Query finish_batch_part(const Id& id, const Text& failure, Time now);
/// The parts that still wait fail, since their instances have ended or their jobs were deleted.
[[nodiscard]] Query finish_batch(const Id& id, Time now);
[[nodiscard]] Query delete_batch(const Id& id);

}  // namespace sluice::runtime::store

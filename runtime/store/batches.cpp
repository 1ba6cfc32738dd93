#include "runtime/store/batches.h"

#include "runtime/store/single_row.h"

namespace sluice::runtime::store {

void fields(Fields& walk, Batch& batch) {
    walk("id_", batch.id);
    walk("type_", batch.type);
    walk("source_id_", batch.source_id);
    walk("target_id_", batch.target_id);
    walk("status_", batch.status);
    walk("tenant_id_", batch.tenant);
    walk("document_", batch.document);
    walk("create_time_", batch.create_time);
    walk("complete_time_", batch.complete_time);
}

void fields(Fields& walk, BatchPart& part) {
    walk("id_", part.id);
    walk("batch_id_", part.batch_id);
    walk("proc_inst_id_", part.instance_id);
    walk("status_", part.status);
    walk("failure_", part.failure);
    walk("complete_time_", part.complete_time);
}

const List<Batch>& batches() {
    static const auto list = [] {
        List<Batch> made;
        made.noun = "a batch";
        made.from = "sluice_batch";
        made.sorts = {{"id", "t.id_"}, {"createTime", "t.create_time_"}};
        made.default_sort = "id";
        made.equal("id", "id_")
            .equal("batchType", "type_")
            .equal("searchKey", "source_id_")
            .equal("searchKey2", "target_id_")
            .equal("status", "status_")
            .period("createTime", "create_time_")
            .period("completeTime", "complete_time_")
            .tenant();
        return made;
    }();
    return list;
}

const List<BatchPart>& batch_parts() {
    static const auto list = [] {
        List<BatchPart> made;
        made.noun = "a batch part";
        made.from = "sluice_batch_part";
        made.sorts = {{"id", "t.id_"}};
        made.default_sort = "id";
        made.equal("batchId", "batch_id_").equal("status", "status_");
        return made;
    }();
    return list;
}

std::optional<Batch> batch_of_part(Database& database, const Id& part_id) {
    std::vector<Batch> found = read_rows<Batch>(database.by_key.run(
        Query(fmt::format(
                  "select {} from sluice_batch t where id_ = (select batch_id_ from sluice_batch_part where id_ = $1)",
                  select_list<Batch>()),
              part_id)));
    return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

bool has_work_left(Database& database, const Id& batch_id) {
    std::string jobs;
    for (const JobState state : {JobState::Ready, JobState::Suspended}) {
        jobs += fmt::format(
            " or exists (select from {} where process_instance_id_ = p.proc_inst_id_ and handler_cfg_ = p.id_)",
            table_of(state));
    }
    const std::string sql = fmt::format(
        "select 1 from sluice_batch_part p where batch_id_ = $1 and status_ = 'waiting' and (false{}) limit 1", jobs);
    return !database.by_key.run(Query(sql, batch_id)).empty();
}

Query insert_batch(const Batch& batch) { return save_row(Saving::Insert, "sluice_batch", batch); }

Query insert_batch_parts(const Id& batch_id, const std::vector<Id>& part_ids, const std::vector<Id>& instance_ids) {
    return Query(
        "insert into sluice_batch_part (batch_id_, status_, id_, proc_inst_id_)"
        " select $1, 'waiting', * from unnest($2, $3)",
        batch_id, part_ids, instance_ids);
}

Query finish_batch_part(const Id& id, const Text& failure, Time now) {
    return Query("update sluice_batch_part set status_ = $2, failure_ = $3, complete_time_ = $4 where id_ = $1", id,
                 std::string_view(failure ? "fail" : "success"), failure, now);
}

Query finish_batch(const Id& id, Time now) {
    return Query(
        "with parts as (update sluice_batch_part set status_ = 'fail', complete_time_ = $2,"
        " failure_ = 'The instance ended, or its job was deleted, before it could be migrated'"
        " where batch_id_ = $1 and status_ = 'waiting')"
        " update sluice_batch set status_ = 'completed', complete_time_ = $2 where id_ = $1",
        id, now);
}

Query delete_batch(const Id& id) {
    return Query(
        "with parts as (delete from sluice_batch_part where batch_id_ = $1) delete from sluice_batch where id_ = $1",
        id);
}

}  // namespace sluice::runtime::store

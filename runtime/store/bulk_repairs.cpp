#include "runtime/store/bulk_repairs.h"

#include <fmt/format.h>

#include "runtime/store/pages.h"

namespace sluice::runtime::store {

static void fields(Fields& walk, BulkRepair& bulk) {
    walk("id", bulk.id);
    walk("action", bulk.action);
    walk("node_id", bulk.node_id);
    walk("all_branches", bulk.all_branches);
    walk("variables", bulk.variables);
    walk("operator", bulk.user);
    walk("reason", bulk.reason);
    walk("tenant_id", bulk.tenant);
    walk("total", bulk.total);
    walk.loaded(
        "case when t.end_time is null then"
        " (select count(*) from sluice_bulk_repair_item where bulk_id = t.id and error is null) end",
        bulk.pending);
    walk("failed", bulk.failed);
    walk("skipped", bulk.skipped);
    walk("stopped", bulk.stopped);
    walk("create_time", bulk.create_time);
    walk("end_time", bulk.end_time);
}

static void fields(Fields& walk, BulkItem& item) {
    walk("number", item.number);
    walk("instance_id", item.subject.instance_id);
    walk("job_id", item.subject.job_id);
    walk("error", item.error);
}

Query open_bulk_repair(const BulkRepair& bulk, const std::vector<RepairSubject>& subjects) {
    std::vector<Id> instance_ids;
    std::vector<Id> job_ids;
    for (const RepairSubject& subject : subjects) {
        instance_ids.push_back(subject.instance_id);
        job_ids.push_back(subject.job_id);
    }
    return Query(R"(
        with items as (
            insert into sluice_bulk_repair_item
            select $1, number, instance, job from unnest($10, $11) with ordinality given (instance, job, number))
        insert into sluice_bulk_repair
            (id, action, node_id, all_branches, variables, operator, reason, tenant_id, create_time, total)
        values ($1, $2, $3, $4, $5, $6, $7, $8, $9, cardinality($10)))",
                 bulk.id, bulk.action, bulk.node_id, bulk.all_branches, bulk.variables, bulk.user, bulk.reason,
                 bulk.tenant, bulk.create_time, instance_ids, job_ids);
}

Page<BulkRepair> bulk_repairs(Database& database, const Text& id, const Text& tenant, std::int64_t start,
                              std::int64_t size) {
    return read_page<BulkRepair>(
        database, Query("", id, tenant),
        "sluice_bulk_repair t where ($1 is null or id = $1) and ($2 is null or tenant_id = $2)", "t.id desc", start,
        size);
}

Query stop_bulk_repair(const Id& id) {
    return Query("update sluice_bulk_repair set stopped = true where id = $1 and end_time is null", id);
}

Query close_bulk_repair(const Id& id, Time now) {
    return Query(
        "with left_over as (delete from sluice_bulk_repair_item where bulk_id = $1 and error is null returning 1)"
        " update sluice_bulk_repair set end_time = $2, variables = null, skipped = (select count(*) from left_over)"
        " where id = $1",
        id, now);
}

std::vector<BulkItem> pending_items(Database& database, const Id& bulk_id, int from, int limit) {
    return read_rows<BulkItem>(database.by_key.run(
        Query(fmt::format("select {} from sluice_bulk_repair_item t"
                          " where bulk_id = $1 and number >= $2 and error is null order by number limit $3",
                          select_list<BulkItem>()),
              bulk_id, from, limit)));
}

Query finish_item(const Id& bulk_id, int number) {
    return Query(
        "with done as (delete from sluice_bulk_repair_item where bulk_id = $1 and number = $2 and error is null"
        " returning 1) select sluice_stale('roots') where not exists (select from done)",
        bulk_id, number);
}

Query fail_item(const Id& bulk_id, int number, const std::string& error) {
    return Query(
        "with marked as (update sluice_bulk_repair_item set error = $3"
        " where bulk_id = $1 and number = $2 and error is null returning 1)"
        " update sluice_bulk_repair set failed = failed + (select count(*) from marked) where id = $1",
        bulk_id, number, error);
}

Page<BulkItem> failed_items(Database& database, const Id& bulk_id, std::int64_t start, std::int64_t size) {
    return read_page<BulkItem>(database, Query("", bulk_id),
                               "sluice_bulk_repair_item t where bulk_id = $1 and error is not null", "t.number", start,
                               size);
}

}  // namespace sluice::runtime::store

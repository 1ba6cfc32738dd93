#include "runtime/store/repair_log.h"

#include <fmt/format.h>

#include "runtime/store/pages.h"

namespace sluice::runtime::store {

static void fields(Fields& walk, RepairEntry& entry) {
    walk("id", entry.id);
    walk("action", entry.action);
    walk("operator", entry.user);
    walk("reason", entry.reason);
    walk("instance_id", entry.instance_id);
    walk("root_instance_id", entry.root_id);
    walk("definition_id", entry.definition_id);
    walk("business_key", entry.business_key);
    walk("node_id", entry.node_id);
    walk("changes::text", entry.changes);
    walk("bulk_id", entry.bulk_id);
    walk("tenant_id", entry.tenant);
    walk("create_time", entry.time);
}

Query log_repair(const RepairEntry& entry) {
    return Query(
        "insert into sluice_repair_log values ($1, $2, $3, $4, nullif($5, ''), nullif($6, ''), nullif($7, ''), $8,"
        " nullif($9, ''), $10::json, nullif($11, ''), $12, $13)",
        entry.id, entry.action, entry.user, entry.reason, entry.instance_id, entry.root_id, entry.definition_id,
        entry.business_key, entry.node_id, entry.changes, entry.bulk_id, entry.tenant, entry.time);
}

Page<RepairEntry> repair_log(Database& database, const RepairLogFilter& filter, std::int64_t start, std::int64_t size) {
    Query query;
    std::string from = "sluice_repair_log t where true";
    const auto where = [&](std::string_view condition, const auto& value) {
        if (value) from += " and " + fmt::format(fmt::runtime(condition), query.bind(*value));
    };
    where("{} in (instance_id, root_instance_id)", filter.instance_id);
    where("bulk_id = {}", filter.bulk_id);
    where("action = {}", filter.action);
    where("operator = {}", filter.user);
    where("tenant_id = {}", filter.tenant);
    where("strpos(lower(concat_ws(' ', reason, business_key, node_id)), lower({})) > 0", filter.text);
    where("create_time >= {}", filter.after);
    where("create_time <= {}", filter.before);
    return read_page<RepairEntry>(database, std::move(query), from, "t.id desc", start, size);
}

Query erase_repairs_of(const std::vector<Id>& definition_ids) {
    return Query("delete from sluice_repair_log where definition_id = any($1)", definition_ids);
}

}  // namespace sluice::runtime::store

#include "runtime/store/runs.h"

namespace sluice::runtime::store {

RunRow run_by_id(Database& database, const std::string& run_id) {
    const Result row = database.by_key.run(
        Query("select revision, process_definition_id, process_instance_id, param_json, cancelled from sluice_run"
              " where run_id = $1",
              run_id));
    if (row.empty()) return {run_id};
    return {run_id,
            row.at(0).as<int>(),
            row.at(0, 1).text(),
            row.at(0, 2).text(),
            row.at(0, 3).text(),
            row.at(0, 4).as<bool>()};
}

Query open_run(std::string_view run_id, const Id& definition_id, Time now) {
    return Query(
        "insert into sluice_run (run_id, process_definition_id, create_time) values ($1, nullif($2, ''), $3)"
        " on conflict (run_id) do update set process_definition_id = $2"
        " where $2 <> '' and sluice_run.process_instance_id is null",
        run_id, definition_id, now);
}

Query store_run(const RunRow& run, const std::vector<std::string>& passed, Time now) {
    return Query("select sluice_store_run($1, $2, nullif($3, ''), nullif($4, ''), $5, $6, $7, $8)", run.id,
                 run.revision, run.definition_id, run.instance_id, run.parameters, passed, run.cancelled, now);
}

Query store_passed(const Id& instance_id, const std::vector<std::string>& passed) {
    return Query("update sluice_run set passed_node_ids = $2 where process_instance_id = $1", instance_id, passed);
}

std::optional<Located> locate(Database& database, std::string_view id_or_run) {
    const Result row = database.by_key.run(Query(
        "select (select run_id from sluice_run where process_instance_id = id_), id_, proc_def_id_, running from ("
        " select id_, proc_def_id_, true as running from act_ru_execution where id_ = $1 and parent_id_ is null"
        " union all select id_, proc_def_id_, false from sluice_past_instance where id_ = $1) instances"
        " union all select run_id, process_instance_id, process_definition_id, start_time is not null and end_time is "
        "null from sluice_known_run where run_id = $1 limit 1",
        id_or_run));
    if (row.empty()) return std::nullopt;
    return Located{row.at(0).text(), row.at(0, 1).text(), row.at(0, 2).text(), row.at(0, 3).as<bool>()};
}

bool has_drawing(Database& database, const Id& definition_id) {
    return !database.by_key.run(Query("select from sluice_drawing where process_definition_id = $1", definition_id))
                .empty();
}

Query save_drawing(const Id& definition_id, std::string_view nodes) {
    return Query("insert into sluice_drawing values ($1, $2::jsonb) on conflict do nothing", definition_id, nodes);
}

}  // namespace sluice::runtime::store

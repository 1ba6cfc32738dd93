#include "runtime/store/steps.h"

#include <charconv>

#include "runtime/store/layouts.h"
#include "runtime/store/stored_value.h"

namespace sluice::runtime::store {
namespace {

std::vector<Attempt> attempts(Database& database, std::string_view column, std::string_view value) {
    return read_rows<Attempt>(database.by_key.run(
        Query(fmt::format("select {} from async_task_record t where {} = $1 order by create_time, attempt",
                          select_list<Attempt>(), column),
              value)));
}

/// A run's id may have been sent as a text or as a whole number.
std::vector<int> run_hashes(std::string_view run_id) {
    std::vector<int> hashes{search_hash("runId", Value::string(std::string(run_id))).value_or(0)};
    std::int64_t number = 0;
    const char* end = run_id.data() + run_id.size();
    if (std::from_chars(run_id.data(), end, number).ptr == end) {
        hashes.push_back(search_hash("runId", Value::long_integer(number)).value_or(0));
    }
    return hashes;
}

template <typename T>
std::map<std::string, T> by_first_column(const Result& rows) {
    std::map<std::string, T> found;
    for (int row = 0; row < rows.size(); ++row) found.emplace(rows.at(row).text(), rows.at(row, 1).as<T>());
    return found;
}

}  // namespace

Text node_parameters(Database& database, const NodeKey& key) {
    const Result result = database.by_key.run(Query(
        "select param_json from process_node_param where run_id = $1 and node_id = $2 and process_definition_id = $3",
        key.run_id, key.node_id, key.definition_id));
    return result.empty() ? Text() : result.at(0).text();
}

std::map<std::string, std::string> parameters_by_node(Database& database, const Id& definition_id,
                                                      std::string_view run_id) {
    return by_first_column<std::string>(database.by_key.run(
        Query("select node_id, param_json from process_node_param where run_id = $1 and process_definition_id = $2",
              run_id, definition_id)));
}

Query save_node_parameters(const NodeKey& key, std::string_view json, Time now) {
    return Query(
        "insert into process_node_param"
        " values ($1, $2, $3, (select process_instance_id from sluice_run where run_id = $1), $4, $5, $5)"
        " on conflict (run_id, node_id, process_definition_id) do update set param_json = $4, update_time = $5",
        key.run_id, key.node_id, key.definition_id, json, now);
}

Query link_run(const Id& definition_id, std::string_view run_id, const Id& instance_id, Time now) {
    return Query(
        "update process_node_param set process_instance_id = $3, update_time = $4"
        " where run_id = $2 and process_definition_id = $1",
        definition_id, run_id, instance_id, now);
}

Id instance_of_run(Database& database, std::string_view run_id) {
    // A called instance may have been handed its caller's runId, so outermost instances come first.
    const Result result = database.searches.run(Query(
        "select id_ from act_hi_procinst where id_ = any(array("
        " select proc_inst_id_ from act_ru_variable where hash_ = any($2) and name_ = 'runId' and text_ = $1 union all"
        " select proc_inst_id_ from sluice_past_variable where hashes_ && $2 and name_ = 'runId' and text_ = $1 union "
        "all"
        " select process_instance_id from process_node_param where run_id = $1))"
        " order by super_process_instance_id_ is not null, start_time_ desc, id_ desc limit 1",
        run_id, run_hashes(run_id)));
    return result.empty() ? Id() : result.at(0).text();
}

std::optional<Attempt> attempt_by_token(Database& database, std::string_view token) {
    std::vector<Attempt> found = attempts(database, "async_task_id", token);
    return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::map<std::string, int> attempt_counts(Database& database, const Id& instance_id) {
    return by_first_column<int>(database.by_key.run(Query(
        "select node_id, max(attempt) from async_task_record where process_instance_id = $1 group by 1", instance_id)));
}

std::vector<Attempt> attempts_of(Database& database, const Id& instance_id) {
    return attempts(database, "process_instance_id", instance_id);
}

}  // namespace sluice::runtime::store

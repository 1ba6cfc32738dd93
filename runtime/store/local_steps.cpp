#include "runtime/store/local_steps.h"

#include "runtime/store/layouts.h"

namespace sluice::runtime::store {
namespace {

constexpr int most_listed = 1000;
constexpr std::string_view open_sql = "t.is_open and t.executor = 'localApp'";
constexpr std::string_view waiting_sql =
    "t.is_open and t.executor = 'localApp' and t.status = 'RUNNING' and t.local_user = $1";

std::string in_tenant(std::string_view tenant) {
    return fmt::format("({0} is null or {0} = (select tenant_id_ from act_ru_execution where id_ = t.execution_id))",
                       tenant);
}

}  // namespace

std::vector<Attempt> unassigned_local_steps(Database& database) {
    return read_rows<Attempt>(database.indexed_searches.run(Query(fmt::format(
        "select {} from async_task_record t where {} and t.local_user is null", select_list<Attempt>(), open_sql))));
}

Query assign_local_step(const Id& token, const std::string& user, const std::string& application) {
    return Query(
        "update async_task_record set local_user = $2, local_application = $3"
        " where async_task_id = $1 and local_user is null",
        token, user, application);
}

std::vector<LocalStep> local_steps_of(Database& database, const std::string& user, const Text& agent,
                                      const Text& tenant) {
    const Result rows = database.indexed_searches.run(
        Query(fmt::format("select {}, t.local_application, t.local_agent from async_task_record t"
                          " where {} and ($2 is null or t.local_agent = $2) and {} order by t.create_time limit {}",
                          select_list<Attempt>(), waiting_sql, in_tenant("$3"), most_listed),
              user, agent, tenant));
    std::vector<LocalStep> steps;
    for (Attempt& attempt : read_rows<Attempt>(rows)) {
        const int row = static_cast<int>(steps.size());
        steps.push_back(
            {std::move(attempt), rows.at(row, rows.width() - 2).text(), rows.at(row, rows.width() - 1).as<Text>()});
    }
    return steps;
}

void claim_local_steps(Database& database, const Claim& claim) {
    database.indexed_searches.run(Query(
        fmt::format("update async_task_record set local_agent = $2 where async_task_id = any(array("
                    " select t.async_task_id from async_task_record t"
                    " where {0} and t.local_agent is null and (cardinality($3) = 0 or t.local_application = any($3))"
                    " and (select suspension_state_ from act_ru_execution where id_ = t.execution_id) = 1 and {1}"
                    " order by t.create_time limit greatest(0,"
                    " $4 - (select count(*) from async_task_record t where {0} and t.local_agent = $2))"
                    " for update skip locked))",
                    waiting_sql, in_tenant("$5")),
        claim.user, claim.agent, claim.applications, claim.limit, claim.tenant));
}

std::string local_user(Database& database, const Id& instance_id, const std::string& node_id, const Id& execution_id) {
    const Result row = database.by_key.run(
        Query("select local_user from async_task_record where process_instance_id = $1 and node_id = $2"
              " and execution_id = $3 order by create_time desc limit 1",
              instance_id, node_id, execution_id));
    return row.empty() ? std::string() : row.at(0).text();
}

}  // namespace sluice::runtime::store

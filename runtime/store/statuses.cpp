#include "runtime/store/statuses.h"

#include <fmt/format.h>

#include "bpmn/value/text.h"

namespace sluice::runtime::store {
namespace {

std::string iso(std::string_view column) {
    return fmt::format(R"(to_char({}, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'))", column);
}

std::string as_json(Database& database, Query query) {
    query.sql = fmt::format("select row_to_json(shown)::text from ({}) shown", query.sql);
    return fmt::format("[{}]", fmt::join(database.searches.run(query).texts(), ","));
}

}  // namespace

InstanceStatus read_status(Database& database, const Located& located, const Id& root_id, std::string_view drawing) {
    const Result rows = database.by_key.run(
        Query("select (select case when $1 = '' then (select status from sluice_known_run where run_id = $4)"
              " else sluice_instance_status($1, $2) end), node ->> 'id', node ->> 'name', node_status, tokens,"
              " node_message, attempt_number, result, job"
              " from (select) one left join sluice_nodes($1, $2, $3::jsonb) on true order by place",
              located.instance_id, root_id, drawing, located.run_id));
    InstanceStatus status{located.instance_id.empty() ? located.run_id : located.instance_id, located.run_id,
                          located.definition_id, rows.at(0).text()};
    for (int row = 0; row < rows.size() && !rows.at(row, 1).is_null(); ++row) {
        status.nodes.push_back({rows.at(row, 1).text(), rows.at(row, 2).as<Text>(), rows.at(row, 3).text(),
                                split(rows.at(row, 4).view(), ' '), rows.at(row, 5).as<Text>(),
                                rows.at(row, 6).as<int>(), rows.at(row, 7).as<Text>(), rows.at(row, 8).as<Text>()});
    }
    return status;
}

std::string runs_as_json(Database& database, const RunSearch& search) {
    // The page is cut first, so that only its runs have their progress derived.
    return as_json(database, Query(fmt::format(R"(
            select runId as "runId", processInstanceId as "processInstanceId",
                   processDefinitionId as "processDefinitionId", templateId as "templateId", status, progress,
                   {} as "createTime", {} as "startTime", {} as "endTime"
            from simulation_run where uuid = any(array(
                select run_id from sluice_known_run
                where ($1 is null or status = $1) and ($2 is null or process_definition_id = $2)
                  and ($5 is null or $5 = coalesce(
                      (select tenant_id_ from act_ru_execution where id_ = process_instance_id),
                      (select tenant_id_ from sluice_past_instance where id_ = process_instance_id),
                      (select tenant_id_ from act_re_procdef where id_ = process_definition_id)))
                order by create_time desc, run_id desc offset $3 limit $4))
            order by createTime desc, uuid desc)",
                                               iso("createTime"), iso("startTime"), iso("endTime")),
                                   search.status, search.definition_id, search.start, search.size, search.tenant));
}

std::string dead_letters_as_json(Database& database, const RunSearch& search) {
    return as_json(database, Query(fmt::format(R"(
            select jobId as "jobId", runId as "runId", processInstanceId as "processInstanceId", nodeId as "nodeId",
                   attempt, executor, external_id as "externalId", log_path as log, message, handler,
                   {} as "createTime"
            from simulation_dead_letter where ($1 is null or $1 in (runId, processInstanceId))
              and ($4 is null or $4 = (select tenant_id_ from act_ru_deadletter_job where id_ = jobId))
            order by jobId desc offset $2 limit $3)",
                                               iso("createTime")),
                                   search.run_id, search.start, search.size, search.tenant));
}

}  // namespace sluice::runtime::store

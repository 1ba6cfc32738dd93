#include "runtime/store/monitoring/backlog.h"

#include "runtime/store/monitoring/slices.h"

namespace sluice::runtime::store {

void record_backlog(Database& database, Time now) {
    database.searches.run(
        Query("with forgotten as (delete from sluice_backlog where minute < $2)"
              " insert into sluice_backlog as seen"
              " select date_trunc('minute', $1), * from sluice_present_backlog($1) order by tenant_id"
              " on conflict (minute, tenant_id) do update set jobs = greatest(seen.jobs, excluded.jobs),"
              " dead_letters = greatest(seen.dead_letters, excluded.dead_letters)",
              now, Time(now - turnover_by_hour)));
}

std::vector<Backlog> backlog_since(Database& database, Time since, Time now, const Text& tenant) {
    const Result rows = database.searches.run(
        Query("select minute, sum(jobs)::bigint, sum(dead_letters)::bigint, false as present from sluice_backlog"
              " where minute between $1 and $2 and ($3 is null or tenant_id = $3) group by minute"
              " union all select $2, sum(jobs)::bigint, sum(dead_letters)::bigint, true"
              " from sluice_present_backlog($2) where $3 is null or tenant_id = $3 order by present, minute",
              since, now, tenant));
    std::vector<Backlog> backlog;
    backlog.reserve(rows.size());
    for (int row = 0; row < rows.size(); ++row) {
        backlog.push_back({rows.at(row).as<Time>(), rows.at(row, 1).number(), rows.at(row, 2).number()});
    }
    return backlog;
}

}  // namespace sluice::runtime::store

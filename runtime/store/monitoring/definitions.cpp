#include "runtime/store/monitoring/definitions.h"

namespace sluice::runtime::store {

std::vector<Version> versions_of(Database& database, const Text& key, const Text& tenant) {
    const Result rows = database.searches.run(
        Query("select d.id_, deployment_id_, d.key_, d.tenant_id_, version_, d.name_, suspension_state_ = 2,"
              " deploy_time_ from act_re_procdef d join act_re_deployment on act_re_deployment.id_ = deployment_id_"
              " where ($1 is null or d.key_ = $1) and ($2 is null or d.tenant_id_ = $2)"
              " order by d.key_, d.tenant_id_, derived_version_ > 0, version_ desc",
              key, tenant));
    std::vector<Version> versions(rows.size());
    for (int row = 0; row < rows.size(); ++row) {
        Definition& definition = versions[row].definition;
        rows.at(row).read(definition.id);
        rows.at(row, 1).read(definition.deployment_id);
        rows.at(row, 2).read(definition.key);
        rows.at(row, 3).read(definition.tenant);
        rows.at(row, 4).read(definition.version);
        rows.at(row, 5).read(definition.name);
        rows.at(row, 6).read(definition.suspended);
        rows.at(row, 7).read(versions[row].deploy_time);
    }
    return versions;
}

std::map<std::string, Duration> median_durations(Database& database, const std::vector<Id>& instance_ids) {
    const Result rows = database.indexed_searches.run(
        Query("select act_id_, percentile_disc(0.5) within group (order by duration_) from act_hi_actinst"
              " where proc_inst_id_ = any($1) and end_time_ is not null and delete_reason_ is null group by act_id_",
              instance_ids));
    std::map<std::string, Duration> durations;
    for (int row = 0; row < rows.size(); ++row) durations[rows.at(row).text()] = Duration(rows.at(row, 1).number());
    return durations;
}

}  // namespace sluice::runtime::store

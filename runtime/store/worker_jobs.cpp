#include "runtime/store/worker_jobs.h"

#include "runtime/store/roots.h"

namespace sluice::runtime::store {
namespace {

/// The range on the topic keeps the planner on the topic's index, where an equality would let it walk the primary key.
constexpr std::string_view free_jobs = R"(
    select id_, {}, case when exclusive_ then process_instance_id_ end from act_ru_external_job t
    where handler_cfg_ between $1 and $1 and (lock_exp_time_ is null or lock_exp_time_ <= $2)
      and ($4 is null or tenant_id_ = $4)
      and not (exclusive_ and (select count(*) from act_ru_external_job other
                               where other.process_instance_id_ = t.process_instance_id_ and other.exclusive_
                                 and other.lock_owner_ is not null and other.lock_exp_time_ > $2) > 0)
    order by handler_cfg_, id_ limit $3)";

}  // namespace

std::vector<LeasedJob> free_worker_jobs(Database& database, std::string_view topic, Time now, int limit,
                                        const Text& tenant) {
    return read_jobs(database.by_key.run(Query(fmt::format(free_jobs, job_root_sql), topic, now, limit, tenant)));
}

std::vector<Id> roots_held_by_worker(Database& database, std::string_view worker, const Text& tenant) {
    return database.searches
        .run(Query(fmt::format("select distinct {} from act_ru_external_job t where lock_owner_ = $1"
                               " and ($2 is null or tenant_id_ = $2)",
                               job_root_sql),
                   worker, tenant))
        .texts();
}

}  // namespace sluice::runtime::store

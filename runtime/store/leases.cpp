#include "runtime/store/leases.h"

#include "runtime/store/layouts.h"
#include "runtime/store/roots.h"

namespace sluice::runtime::store {
namespace {

constexpr std::string_view claim_sql = R"(
    with claimed as (
        update {0} set lock_owner_ = $1, lock_exp_time_ = $3 where id_ = any(array(
            select id_ from {0} where {1} and (lock_exp_time_ is null or lock_exp_time_ < $2)
            order by {2} limit $4 for update skip locked))
        returning *)
    select id_, {3}, case when exclusive_ then process_instance_id_ end from claimed t order by {2})";

/// A row that a commit has locked is about to go, and waiting for it could deadlock with that commit.
constexpr std::string_view renew_sql = R"(
    update {0} set lock_exp_time_ = $3, lock_owner_ = case when $3 is not null then $1 end where id_ = any(array(
        select id_ from {0} where id_ = any($2) and lock_owner_ = $1 for update skip locked)))";

}  // namespace

std::vector<LeasedJob> read_jobs(const Result& result) {
    std::vector<LeasedJob> jobs;
    jobs.reserve(result.size());
    for (int row = 0; row < result.size(); ++row)
        jobs.push_back({result.at(row, 0).text(), result.at(row, 1).text(), result.at(row, 2).text()});
    return jobs;
}

Leases::Claim Leases::claim(Time now, Time expiry, int limit) {
    const auto from = [&](JobState state, std::string_view due, std::string_view order) {
        return Query(fmt::format(claim_sql, table_of(state), due, order, job_root_sql), node_, now, expiry, limit);
    };
    const std::vector<Result> results = database_.by_key.run_together(
        std::array{from(JobState::Timer, "duedate_ <= $2", "duedate_, id_"), from(JobState::Ready, "true", "id_"),
                   Query("select min(duedate_) from act_ru_timer_job where duedate_ > $1", now)});
    Claim claim{{}, results[2].at(0).as<MaybeTime>()};
    for (const Result& result : std::span(results).first(2)) {
        for (LeasedJob& job : read_jobs(result)) claim.jobs.push_back(std::move(job));
    }
    return claim;
}

void Leases::renew(const std::vector<Id>& job_ids, MaybeTime expiry) {
    const auto in = [&](JobState state) {
        return Query(fmt::format(renew_sql, table_of(state)), node_, job_ids, expiry);
    };
    database_.by_key.run_together(std::array{in(JobState::Ready), in(JobState::Timer)});
}

bool Leases::works_on(const std::string& node, const Id& instance_id, Time now) {
    constexpr std::string_view sql =
        "select from act_ru_job where {0} union all select from act_ru_timer_job where {0} limit 1";
    constexpr std::string_view held =
        "process_instance_id_ = $2 and exclusive_ and lock_owner_ = $1 and lock_exp_time_ >= $3";
    return !database_.by_key.run(Query(fmt::format(sql, held), node, instance_id, now)).empty();
}

Text job_failure(Database& database, JobState state, const Id& job_id) {
    const Result result = database.by_key.run(
        Query(fmt::format("select (select bytes_ from act_ge_bytearray b where b.id_ = t.exception_stack_id_)"
                          " from {} t where id_ = $1",
                          table_of(state)),
              job_id));
    return result.empty() ? Text() : result.at(0).as<Text>();
}

}  // namespace sluice::runtime::store

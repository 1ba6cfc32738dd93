#include "runtime/store/monitoring/slices.h"

#include <algorithm>

namespace sluice::runtime::store {
namespace {

/// Rows of one table in a slice that has just been cut. It is cut again once it has twice as many.
constexpr int slice_rows = 2000;

Query tallies_in(const IdRange& range, Time now) {
    return Query(
        "select definition_id, tenant_id, mark, activity_id,"
        " count(distinct instance_id) filter (where due is null or due < $3), min(due) filter (where due >= $3)"
        " from sluice_mark where instance_id >= $1 and instance_id < $2 group by 1, 2, 3, 4",
        range.from, range.to, now);
}

Query turnover_in(const IdRange& range, Time now) {
    return Query(
        "select tenant_id_, date_trunc(case when moment >= $3 then 'minute' else 'hour' end, moment),"
        " count(*) filter (where starts), count(*) filter (where not starts)"
        " from sluice_instance, lateral (values (start_time_, true), (end_time_, false)) events (moment, starts)"
        " where id_ >= $1 and id_ < $2 and moment >= $4 group by 1, 2",
        range.from, range.to, Time(std::chrono::floor<std::chrono::hours>(now - turnover_by_minute)),
        Time(now - turnover_by_hour));
}

Query spans_in(const IdRange& range) {
    return Query(
        "select min(start_time_), max(start_time_), min(end_time_), max(end_time_)"
        " from sluice_instance where id_ >= $1 and id_ < $2",
        range.from, range.to);
}

std::optional<Span> span_at(const Result& row, int column) {
    if (row.at(0, column).is_null()) return std::nullopt;
    return Span{row.at(0, column).as<Time>(), row.at(0, column + 1).as<Time>()};
}

}  // namespace

SliceCounts count_slice(Database& database, const IdRange& range, Time now) {
    const std::vector queries{tallies_in(range, now), turnover_in(range, now), spans_in(range)};
    const std::vector<Result> results = database.indexed_searches.run_together(queries);
    const Result& tallies = results[0];
    const Result& turnover = results[1];

    SliceCounts counts{{}, {}, span_at(results[2], 0), span_at(results[2], 2)};
    for (int row = 0; row < tallies.size(); ++row) {
        counts.tallies.push_back({tallies.at(row).text(), tallies.at(row, 1).text(), tallies.at(row, 2).text(),
                                  tallies.at(row, 3).text(), tallies.at(row, 4).number()});
        counts.valid_until = std::min(counts.valid_until, tallies.at(row, 5).as<MaybeTime>().value_or(Time::max()));
    }
    for (int row = 0; row < turnover.size(); ++row) {
        counts.turnover.push_back({turnover.at(row).text(), turnover.at(row, 1).as<Time>(),
                                   turnover.at(row, 2).number(), turnover.at(row, 3).number()});
    }
    return counts;
}

std::optional<Id> where_to_cut(Database& database, const IdRange& range) {
    const Result cut = database.indexed_searches.run(
        Query("select max(ids[$3]) from (values"
              " (array(select id_ from act_ru_execution where id_ > $1 and id_ < $2 order by id_ desc limit 2 * $3)),"
              " (array(select id_ from sluice_past_instance where id_ > $1 and id_ < $2 order by id_ desc"
              " limit 2 * $3))) highest (ids) where cardinality(ids) = 2 * $3",
              range.from, range.to, slice_rows));
    return cut.at(0).as<Text>();
}

std::int64_t commits_of_others(Database& database, const std::string& node) {
    // A node's id and those of its writers come from one IdSource, so they have these digits in common.
    const Query sum("select sum(batch_)::bigint from sluice_writer where substr(id_, 20, 9) <> substr($1, 20, 9)",
                    node);
    return database.searches.run(sum).at(0).number();
}

}  // namespace sluice::runtime::store

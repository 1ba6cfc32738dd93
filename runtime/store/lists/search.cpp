/// Chooses how to find a page of a list and its total.
#include <fmt/format.h>

#include <algorithm>

#include "bpmn/value/text.h"
#include "runtime/store/lists/conditions.h"
#include "runtime/store/lists/list.h"

namespace sluice::runtime::store {
namespace {

/// One search of one list. Rows that tie on the sort key are ordered by id, so that pages never overlap.
class Finder {
public:
    Finder(Database& database, const Listing& listing, std::string_view select, const Search& search)
        : database_(database),
          listing_(listing),
          select_(select),
          search_(search),
          sort_name_(search.sort.empty() ? listing.default_sort : search.sort),
          sort_(sort_column()),
          direction_(search.descending ? "desc" : "asc"),
          conditions_(conditions_of(listing, search)),
          rows_(fmt::format("from {} t where {}", listing.from, conditions_.sql)) {}

    [[nodiscard]] RawPage find() const {
        if (has_hits()) return by_hits();
        if (fits_outline()) return by_outline();
        if (conditions_.narrow && conditions_.only_filters && !listing_.historic) return by_key();
        return conditions_.costly ? in_one_pass() : then_count(database_.searches, page(select_, rows_, order(sort_)));
    }

private:
    using Applied = Conditions::Applied;

    [[nodiscard]] std::string sort_column() const {
        const auto sort = listing_.sorts.find(sort_name_);
        if (sort == listing_.sorts.end()) {
            fail(Fault::Invalid, "Value for param 'sort' is not valid, {} is not a valid property", quote(sort_name_));
        }
        return sort->second;
    }

    [[nodiscard]] bool has_hits() const {
        const std::vector<Applied>& filters = conditions_.filters;
        return conditions_.only_filters && filters.size() == 1 && !filters.front().filter->hits.empty() &&
               !search_.ignores_assignee() && (sort_ == "t.id_" || sort_ == "t.create_time_");
    }

    [[nodiscard]] bool fits_outline() const {
        const Outline& outline = listing_.outline;
        return conditions_.only_filters && outline.sorts.contains(sort_name_) &&
               std::all_of(conditions_.filters.begin(), conditions_.filters.end(),
                           [&](const Applied& each) { return outline.filters.contains(each.name); });
    }

    [[nodiscard]] std::string order(std::string_view key) const {
        return fmt::format("order by {0} {1}, t.id_ {1}", key, direction_);
    }

    [[nodiscard]] Query statement(std::string sql) const {
        Query query = conditions_.parameters;
        query.sql = std::move(sql);
        return query;
    }

    [[nodiscard]] Query page(std::string_view select, std::string_view rows, std::string_view ordering) const {
        Query query = conditions_.parameters;
        const std::string limit = query.bind(search_.size);
        query.sql =
            fmt::format("select {} {} {} limit {} offset {}", select, rows, ordering, limit, query.bind(search_.start));
        return query;
    }

    /// A page that is not full gives the total away.
    [[nodiscard]] RawPage then_count(Pool& pool, const Query& query) const {
        Result result = pool.run(query);
        const int found = result.size();
        if (found < search_.size && (found > 0 || search_.start == 0))
            return {std::move(result), search_.start + found};
        return {std::move(result), count(pool)};
    }

    [[nodiscard]] std::int64_t count(Pool& pool) const {
        return pool.run(statement("select count(*) " + rows_)).at(0).number();
    }

    /// For a query whose last column is the total.
    [[nodiscard]] RawPage with_total(Result result) const {
        std::int64_t total = 0;
        if (!result.empty()) {
            total = result.at(0, result.width() - 1).number();
        } else if (search_.start > 0 || search_.size == 0) {
            total = count(database_.searches);
        }
        return {std::move(result), total};
    }

    /// The filter's index must be used, so the order is one that no index has.
    [[nodiscard]] RawPage by_key() const {
        return then_count(database_.by_key,
                          page(select_, rows_, order(sort_.ends_with("id_") ? sort_ + " || ''" : sort_)));
    }

    [[nodiscard]] RawPage in_one_pass() const {
        return with_total(
            database_.searches.run(page(fmt::format("{}, count(*) over ()", select_), rows_, order(sort_))));
    }

    /// Sorts and counts the hits, and reads only the page from the list's table.
    [[nodiscard]] RawPage by_hits() const {
        const Applied& only = conditions_.filters.front();
        Query query = conditions_.parameters;
        const std::string skipped = query.bind(search_.start);
        query.sql = fmt::format(
            "with hits as (select array(select t.id_ from ({0}) t group by t.create_time_, t.id_ {1}) as ids)"
            " select {2}, (select cardinality(ids) from hits) from {3} t"
            " where t.id_ = any(array(select unnest(ids) from hits offset {4} limit {5})) {1}",
            fill(only.filter->hits, only.placeholder), order(sort_), select_, listing_.from, skipped,
            query.bind(search_.size));
        return with_total(database_.indexed_searches.run(query));
    }

    /// Counts in the outline, and unpacks only the instances that can reach the page.
    [[nodiscard]] RawPage by_outline() const {
        const Outline& outline = listing_.outline;
        const std::string parts = fmt::format("from {} t where {}", outline.from, conditions_.sql);
        const std::string rows = fmt::format("{} and ({})", rows_, fill(outline.owned_by, first_owners(parts)));
        const std::string ordering = order(fmt::format("{} {}, {}", sort_, direction_, owner));
        Result result = database_.searches.run(page(select_, rows, ordering));
        return {std::move(result), database_.searches.run(statement("select sum(weight_) " + parts)).at(0).number()};
    }

    /// An array of instances that holds all rows up to the page's last. If n rows are wanted, the n parts that end
    /// first hold that many, so a part that begins after all of them has none.
    [[nodiscard]] std::string first_owners(std::string_view parts) const {
        const Outline::Range& range = listing_.outline.sorts.find(sort_name_)->second;
        const std::string& begin = search_.descending ? range.greatest : range.least;
        const std::string& end = search_.descending ? range.least : range.greatest;
        const std::string by_end = fmt::format("{0} order by {1} {3}, {2} {3}", parts, end, owner, direction_);
        const std::int64_t wanted = search_.start + search_.size;
        if (begin == end) return fmt::format("array(select t.proc_inst_id_ {} limit {})", by_end, wanted);
        return fmt::format(
            "array(select t.proc_inst_id_ {0} and coalesce(({1}, {2}) {3} (select {4}, {2} {5} offset {6} limit 1), "
            "true))",
            parts, begin, owner, search_.descending ? ">=" : "<=", end, by_end, wanted);
    }

    static constexpr std::string_view owner = "coalesce(t.proc_inst_id_, '')";

    Database& database_;
    const Listing& listing_;
    std::string_view select_;
    const Search& search_;
    std::string sort_name_, sort_;
    std::string_view direction_;
    Conditions conditions_;
    /// The `from` and `where` clauses.
    std::string rows_;
};

}  // namespace

RawPage run_search(Database& database, const Listing& listing, std::string_view select, const Search& search) {
    return Finder(database, listing, select, search).find();
}

Result run_get(Database& database, const Listing& listing, std::string_view select, const Id& id) {
    Result result = database.by_key.run(
        Query(fmt::format("select {} from {} t where {} and t.id_ = $1", select, listing.from, listing.condition), id));
    if (result.empty()) fail(Fault::NotFound, "Could not find {} with id '{}'.", listing.noun, id);
    return result;
}

}  // namespace sluice::runtime::store

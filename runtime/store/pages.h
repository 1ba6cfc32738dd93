#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string_view>

#include "runtime/store/lists/list.h"

namespace sluice::runtime::store {

/// One page of a table called `t`, and how many rows all pages have. `from` is what follows that word, with its
/// condition, and `query` holds the parameters that it names.
template <typename R>
Page<R> read_page(Database& database, Query query, std::string_view from, std::string_view order, std::int64_t start,
                  std::int64_t size) {
    query.sql = fmt::format("select count(*) from {}", from);
    const std::int64_t total = database.searches.run(query).at(0).number();
    query.sql = fmt::format("select {} from (select t.* from {} order by {} offset {} limit {}) t order by {}",
                            select_list<R>(), from, order, start, size, order);
    return {read_rows<R>(database.searches.run(query)), total};
}

}  // namespace sluice::runtime::store

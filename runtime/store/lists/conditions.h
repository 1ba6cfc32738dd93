#pragma once

#include <string>
#include <vector>

#include "runtime/store/lists/list.h"

namespace sluice::runtime::store {

/// What a search demands of a list's rows, as SQL.
struct Conditions {
    struct Applied {
        std::string_view name;
        const Filter* filter;
        /// Of its argument; empty for a flag.
        std::string placeholder;
    };

    /// The parameters that `sql` refers to.
    Query parameters;
    /// On the table `t`.
    std::string sql;
    std::vector<Applied> filters;
    /// Whether `filters` are all that the search demands.
    bool only_filters = true;
    /// Whether one of them narrows the list to a few rows.
    bool narrow = false;
    /// Whether finding the rows costs so much that it should not be done twice.
    bool costly = false;
};

/// Throws Fault::Invalid for a bad argument, and Fault::Forbidden if the list is not for the search's viewer or tenant.
[[nodiscard]] Conditions conditions_of(const Listing& listing, const Search& search);

/// The SQL with the placeholder for each `?`.
[[nodiscard]] std::string fill(std::string_view sql, std::string_view placeholder);

}  // namespace sluice::runtime::store

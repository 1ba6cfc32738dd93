#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "runtime/store/monitoring/slices.h"

/// Finds running and ended instances within a range or a set of ids, which keeps each query short.
namespace sluice::runtime::store {

/// Each part that is set must hold.
struct InstanceFilter {
    struct Variable {
        std::string name;
        /// Matches a text, and also the number or the truth value that it spells.
        std::string value;
    };

    /// Of sluice_mark. One of them must hold, at one of the activities if there are any.
    std::vector<std::string> marks, activities;
    std::optional<std::vector<Id>> definition_ids;
    Text tenant;
    /// An id, a runId or a business key. With `*` for any text, it is matched against business key and name.
    Text text;
    std::optional<Variable> variable;
    Span started, ended;
};

using Scope = std::variant<IdRange, std::vector<Id>>;

struct Hit {
    Time start_time;
    Id id;

    auto operator<=>(const Hit&) const = default;
};

struct Hits {
    std::vector<Hit> newest;
    std::int64_t total = 0;
};

[[nodiscard]] Hits find_in(Database& database, const Scope& scope, const InstanceFilter& filter, int limit, Time now);

/// A few ids that include all which pass the filter, if an index can give them.
[[nodiscard]] std::optional<std::vector<Id>> few_candidates(Database& database, const InstanceFilter& filter);

}  // namespace sluice::runtime::store

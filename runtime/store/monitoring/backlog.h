#pragma once

#include <cstdint>
#include <vector>

#include "runtime/state/rows.h"
#include "runtime/store/database.h"

/// The table sluice_backlog.
namespace sluice::runtime::store {

struct Backlog {
    Time time;
    /// Those that are due or running, external workers' included.
    std::int64_t jobs = 0;
    std::int64_t dead_letters = 0;
};

/// Notes the present backlog, and forgets what is too old to be shown. Any number of nodes may do so.
void record_backlog(Database& database, Time now);

/// The peak of each minute since then that had any, oldest first, and lastly the present backlog.
[[nodiscard]] std::vector<Backlog> backlog_since(Database& database, Time since, Time now, const Text& tenant);

}  // namespace sluice::runtime::store

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "bpmn/model/history_level.h"
#include "compat/importer/report.h"
#include "compat/importer/source/source.h"
#include "compat/simulation/dialect.h"
#include "runtime/delegates/bindings.h"
#include "runtime/runs/handlers.h"

/// `sluice import`.
namespace sluice::importer {

struct Options {
    SourceAddress source;
    /// Sluice's database. A dry run may do without.
    std::optional<std::string> target;
    bool dry_run = false;
    /// Whether to import the rest if some running work is blocked.
    bool leave_blocked = false;
    /// The simulation application's own names, for `TABLE` and for `TABLE.COLUMN`. An empty one leaves a table out.
    std::map<std::string, std::string> names;

    // As the server will have them.
    bpmn::HistoryLevel history_level = bpmn::HistoryLevel::Audit;
    runtime::HandlerSettings handlers;
    simulation::Renames statuses;
    runtime::Bindings bindings;
    bool has_bridge = false;

    /// Called often, with what is being done and how far it is. `total` is 0 if that cannot be told.
    std::function<void(std::string_view stage, std::int64_t done, std::int64_t total)> progress =
        [](std::string_view, std::int64_t, std::int64_t) {};
};

/// Copies all or nothing, and never writes to the source. Commits unless this is a dry run, running work is blocked, or
/// a table's count is not as expected. Throws Error if either database cannot be used.
[[nodiscard]] Report import_database(const Options& options);

}  // namespace sluice::importer

#pragma once

#include <optional>
#include <vector>

#include "runtime/state/rows.h"
#include "runtime/store/database.h"

/// The tables sluice_run and sluice_drawing.
namespace sluice::runtime::store {

struct RunRow {
    std::string id;
    int revision = 0;
    /// Each is empty until it is known.
    Id definition_id, instance_id;
    /// A JSON object.
    std::string parameters = "{}";
    /// Whether it was cancelled before it started.
    bool cancelled = false;
};

/// A blank row with this id if there is no such run.
[[nodiscard]] RunRow run_by_id(Database& database, const std::string& run_id);

/// Makes the run exist as INIT, unless it exists. A definition that is given becomes that of a run not yet started.
[[nodiscard]] Query open_run(std::string_view run_id, const Id& definition_id, Time now);

/// Writes a row from `run_by_id`, and makes the command run again if another has written it since. `passed` counts only
/// when the run gets an instance.
[[nodiscard]] Query store_run(const RunRow& run, const std::vector<std::string>& passed, Time now);
/// Replaces the tasks that count as done, for a run that now begins at another node.
[[nodiscard]] Query store_passed(const Id& instance_id, const std::vector<std::string>& passed);

/// What an instance's id or a runId names.
struct Located {
    /// Empty for an instance that is no run, such as a called one.
    std::string run_id;
    /// The instance is empty until the run starts, and the definition may be too.
    Id instance_id, definition_id;
    bool running = false;
};
[[nodiscard]] std::optional<Located> locate(Database& database, std::string_view id_or_run);

[[nodiscard]] bool has_drawing(Database& database, const Id& definition_id);
[[nodiscard]] Query save_drawing(const Id& definition_id, std::string_view nodes);

}  // namespace sluice::runtime::store

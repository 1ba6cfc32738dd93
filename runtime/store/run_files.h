#pragma once

#include <string_view>

#include "runtime/state/rows.h"
#include "runtime/store/database.h"

/// What the directories of a run need to know.
namespace sluice::runtime::store {

/// The JSON object that was saved last for a node of a run, under any definition; empty if none was.
[[nodiscard]] Text newest_parameters(Database& database, std::string_view run_id, std::string_view node_id);

}  // namespace sluice::runtime::store

#pragma once

#include <map>
#include <string>

#include "runtime/state/rows.h"
#include "runtime/store/database.h"

/// ACT_GE_PROPERTY: names and values that operators keep with the engine. None changes how it runs.
namespace sluice::runtime::store {

[[nodiscard]] std::map<std::string, Text> properties(Database& database);

/// Inserts or replaces. Throws Fault::Invalid for a text that its column cannot hold.
[[nodiscard]] Query store_property(const std::string& name, const Text& value);
[[nodiscard]] Query delete_property(const std::string& name);

}  // namespace sluice::runtime::store

#pragma once

#include <map>

#include "runtime/interpreter/variables.h"

namespace sluice::runtime {

/// Says where the tokens at some activities go. At least one of the two lists has exactly one id.
struct ActivityMapping {
    std::vector<std::string> from, to;
    Text assignee;
    /// By the id in `to`.
    std::map<std::string, NamedValues> local_variables;
};

/// Flowable's migration document.
struct MigrationDocument {
    /// The target is named by its id, or else by key, version and tenant.
    Text definition_id, key;
    /// Empty for the newest.
    std::optional<int> version;
    std::string tenant;
    std::vector<ActivityMapping> mappings;
    NamedValues variables;

    /// Null if the activity is to keep its id.
    [[nodiscard]] const ActivityMapping* mapping_of(std::string_view activity_id) const;
};

/// Throws Fault::Invalid for a malformed document, and for a part of it that Sluice cannot carry out.
[[nodiscard]] MigrationDocument read_migration_document(std::string_view json);

}  // namespace sluice::runtime

#pragma once

#include <map>

#include "bpmn/script/script.h"
#include "runtime/interpreter/variables.h"

namespace sluice::runtime {

/// Says where the tokens at some activities go. At least one of the two lists has exactly one id.
struct ActivityMapping {
    std::vector<std::string> from, to;
    Text assignee;
    /// By the id in `to`.
    std::map<std::string, NamedValues> local_variables;
    /// The call activity of the old model in whose called instance `from` lies; empty for the instance itself.
    std::string out_of_call;
    /// The call activity of the new model whose called process has `to`; empty for the new model itself.
    std::string into_call;
    /// Of that called process. Empty for the one that the call activity would choose.
    std::optional<int> called_version;
};

/// Flowable's migration document.
struct MigrationDocument {
    /// The target is named by its id, or else by key, version and tenant.
    Text definition_id, key;
    /// Empty for the newest.
    std::optional<int> version;
    std::string tenant;
    std::vector<ActivityMapping> mappings;
    /// The start events of new event sub-processes that are to wait from now on.
    std::vector<std::string> enabled;
    NamedValues variables;
    std::optional<bpmn::Script> script_before, script_after;

    /// Null if the activity is to keep its id. With `call_id`, the activity is in the instance called there.
    [[nodiscard]] const ActivityMapping* mapping_of(std::string_view activity_id, std::string_view call_id = {}) const;
};

/// Throws Fault::Invalid for a malformed document, and for a part of it that Sluice cannot carry out.
[[nodiscard]] MigrationDocument read_migration_document(std::string_view json);

}  // namespace sluice::runtime

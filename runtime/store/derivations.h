#pragma once

#include "runtime/state/repository.h"
#include "runtime/store/database.h"

/// What moving instances between definitions needs. A function that returns a Query only builds it.
namespace sluice::runtime::store {

/// That version of a key, or with none the newest; empty if there is no such definition.
[[nodiscard]] Id definition_of_version(Database& database, std::string_view key, std::string_view tenant,
                                       std::optional<int> version);

/// Makes the closed activities and tasks of an instance name the definition.
[[nodiscard]] Query relabel_history(const Id& instance_id, const Id& definition_id);

/// A copy of a definition, with version 0, in another deployment. Both then say what they were derived from.
[[nodiscard]] Query insert_derived_definition(const Id& id, const Id& deployment_id, const Id& source_id);

}  // namespace sluice::runtime::store

#pragma once

#include <optional>
#include <vector>

#include "bpmn/load/loader.h"
#include "runtime/state/repository.h"
#include "runtime/store/database.h"

/// Deployments and definitions. A function that returns a Query only builds it, for a command to commit.
namespace sluice::runtime::store {

[[nodiscard]] std::optional<Definition> definition_by_id(Database& database, const Id& id);
/// The newest version, in the deployment if one is given.
[[nodiscard]] std::optional<Definition> newest_definition(Database& database, std::string_view key,
                                                          std::string_view tenant, const Id& deployment_id = {});
/// The newest version that is not in the deployment.
[[nodiscard]] std::optional<Definition> newest_definition_outside(Database& database, const Definition& leaving);
[[nodiscard]] std::vector<Definition> definitions_of(Database& database, const Id& deployment_id);
[[nodiscard]] std::optional<Deployment> deployment_by_id(Database& database, const Id& id);
/// Includes the images that are drawn on request, which have no content here.
[[nodiscard]] std::vector<std::string> resource_names(Database& database, const Id& deployment_id);
[[nodiscard]] Text resource_content(Database& database, const Id& deployment_id, std::string_view name);

[[nodiscard]] Query insert_deployment(const Deployment& deployment);
[[nodiscard]] Query insert_resource(const Id& id, const Id& deployment_id, const bpmn::Resource& resource);
[[nodiscard]] Query insert_definition(const Definition& definition);
/// Stores its category and whether it is suspended.
[[nodiscard]] Query update_definition(const Definition& definition);
[[nodiscard]] Query delete_deployment(const Id& id);
/// Makes the command run again if the definitions have a running instance outside the given roots.
[[nodiscard]] Query require_no_other_roots(const std::vector<Id>& definition_ids, const std::vector<Id>& root_ids);

}  // namespace sluice::runtime::store

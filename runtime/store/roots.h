#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "runtime/state/root.h"
#include "runtime/store/database.h"

/// Reading roots, and finding the root that holds something.
namespace sluice::runtime::store {

/// The roots with these ids, in that order, from one snapshot and in one round trip. One that is not stored is empty.
[[nodiscard]] std::vector<std::unique_ptr<Root>> load_roots(Database& database, const std::vector<Id>& ids);

/// A root, with the visits that have closed in it, from one snapshot. The root is empty if it has ended.
struct RootWithPast {
    std::unique_ptr<Root> root;
    std::vector<Pack> packs;
};
[[nodiscard]] RootWithPast load_with_past(Database& database, const Id& root_id);

/// The visits that have closed in a root, including those of called instances that have ended.
[[nodiscard]] std::vector<Pack> load_past(Database& database, const Id& root_id);

/// The last values of the variables that were local to a closed scope of an instance.
[[nodiscard]] std::vector<Variable> past_variables(Database& database, const Id& instance_id, const Id& execution_id);

/// The stored revision of each of these roots that exists, and of the catalogue under the empty id.
[[nodiscard]] std::map<Id, std::int64_t> revisions(Database& database, const std::vector<Id>& ids);

/// Each is empty if there is no such thing.
[[nodiscard]] Id root_of_execution(Database& database, const Id& id);
[[nodiscard]] Id root_of_task(Database& database, const Id& id);
[[nodiscard]] Id root_of_job(Database& database, const Id& id);
/// Also for an instance that has ended.
[[nodiscard]] Id root_of_past_instance(Database& database, const Id& id);

[[nodiscard]] std::vector<Id> roots_of_definitions(Database& database, const std::vector<Id>& definition_ids);
/// The definitions' subscriptions that start an instance on a message or signal.
[[nodiscard]] std::vector<Subscription> start_subscriptions(Database& database, std::string_view type,
                                                            std::string_view name, std::string_view tenant);
/// The roots whose instances wait for a message or signal: all of them, or those with the business key.
[[nodiscard]] std::vector<Id> roots_subscribed(Database& database, std::string_view type, std::string_view name,
                                               std::string_view tenant, const Text& business_key = {});
[[nodiscard]] std::vector<Id> sub_tasks(Database& database, const Id& task_id);

/// SQL for the root of a job in a table called `t`.
inline constexpr std::string_view job_root_sql =
    "coalesce((select root_proc_inst_id_ from act_ru_execution e where e.id_ = t.process_instance_id_),"
    " t.proc_def_id_, t.id_)";

}  // namespace sluice::runtime::store

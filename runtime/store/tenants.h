#pragma once

#include <string_view>

#include "runtime/state/rows.h"
#include "runtime/store/database.h"

/// Which tenant things belong to.
namespace sluice::runtime::store {

/// What an id can name. Instances, tasks and variables count also after they have ended.
enum class Thing {
    Deployment,
    Definition,
    Draft,
    Template,
    Execution,
    Task,
    Variable,
    Detail,
    Job,
    Subscription,
    Attempt,
    Batch,
    BatchPart,
    Message,
    User,
    Token,
};

/// Such as "a task".
[[nodiscard]] std::string_view noun_of(Thing thing);

/// Nothing if there is no such thing, and an empty text if it has no tenant. An instance is an execution.
[[nodiscard]] Text tenant_of(Database& database, Thing thing, const Id& id);

[[nodiscard]] bool has_bound_users(Database& database);

/// SQL for the tenant of a row `t` that has none of its own: that of its `proc_inst_id_`, or else of its `task_id_`.
inline constexpr std::string_view holders_tenant =
    "coalesce((select tenant_id_ from act_ru_execution h where h.id_ = t.proc_inst_id_),"
    " (select tenant_id_ from sluice_past_instance h where h.id_ = t.proc_inst_id_),"
    " (select tenant_id_ from act_ru_task h where h.id_ = t.task_id_),"
    " (select tenant_id_ from sluice_past_task h where h.id_ = t.task_id_))";

}  // namespace sluice::runtime::store

#include "runtime/commands/tenants.h"

#include "bpmn/value/text.h"
#include "runtime/store/runs.h"
#include "runtime/store/steps.h"
#include "runtime/store/tenants.h"

namespace sluice::runtime {
namespace {

thread_local const std::string* enclosed_in = nullptr;

/// The row that the root is named after, and those that the command has changed.
template <typename R>
bool stays_in(const std::string& tenant, const Root& root, const Table<R>& table) {
    const R* top = table.find(root.id);
    return (!top || top->tenant == tenant) &&
           std::all_of(table.changes().begin(), table.changes().end(),
                       [&](const auto& change) { return change.after->tenant == tenant; });
}

}  // namespace

Text tenant_of_run(Engine& engine, const std::string& id_or_run) {
    store::Database& database = engine.database();
    const std::optional<store::Located> run = store::locate(database, id_or_run);
    const Id instance_id =
        run && !run->instance_id.empty() ? run->instance_id : store::instance_of_run(database, id_or_run);
    if (!instance_id.empty()) return store::tenant_of(database, store::Thing::Execution, instance_id).value_or("");
    if (!run) return std::nullopt;
    return store::tenant_of(database, store::Thing::Definition, run->definition_id).value_or("");
}

void require_own_or_new_run(Engine& engine, const std::string& run_id, const std::string& tenant) {
    if (tenant_of_run(engine, run_id).value_or(tenant) != tenant) {
        fail(Fault::Conflict, "The runId {} is taken. Choose another.", quote(run_id));
    }
}

TenantFence::Enclosure::Enclosure(const Text& tenant) { enclosed_in = tenant ? &*tenant : nullptr; }

TenantFence::Enclosure::~Enclosure() { enclosed_in = nullptr; }

void TenantFence::before_commit(Command& command) {
    if (!enclosed_in) return;
    const std::string& tenant = *enclosed_in;
    for (const Id& id : command.held_roots()) {
        const Root& root = command.root(id);
        if (!root.changed()) continue;
        if (!stays_in(tenant, root, root.executions) || !stays_in(tenant, root, root.tasks)) {
            fail(Fault::Forbidden, "This would change something outside the tenant {}.", quote(tenant));
        }
        for (const auto& change : root.variables.changes()) {
            const Variable& variable = *change.after;
            if (variable.name != "runId" || variable.value.is_null()) continue;
            const bool only_ends = variable.gone && change.before && change.before->value == variable.value;
            if (!only_ends) require_own_or_new_run(command.engine(), variable.value.to_string(), tenant);
        }
    }
}

}  // namespace sluice::runtime

#pragma once

#include <string>

#include "runtime/engine/engine.h"

namespace sluice::runtime {

/// The tenant of an instance, or of a run: its instance's, or else its definition's. Nothing if the id is unused.
[[nodiscard]] Text tenant_of_run(Engine& engine, const std::string& id_or_run);

/// Throws Fault::Conflict if the runId is taken outside the tenant. Runs share their ids and directories across
/// tenants.
void require_own_or_new_run(Engine& engine, const std::string& run_id, const std::string& tenant);

/// Refuses to commit what a request of a user who is bound to a tenant has done to the instances, tasks or runs of
/// another, whichever ids led there. Throws Fault::Forbidden.
class TenantFence : public Observer {
public:
    /// While it lasts, the fence keeps this thread's commands in the tenant, if there is one.
    class Enclosure {
    public:
        /// The text must outlive it.
        explicit Enclosure(const Text& tenant);
        ~Enclosure();
        Enclosure(const Enclosure&) = delete;
        Enclosure& operator=(const Enclosure&) = delete;
    };

    void before_commit(Command& command) override;
};

}  // namespace sluice::runtime

#include "runtime/commands/history.h"

#include "runtime/store/erasure.h"

namespace sluice::runtime {

void erase_instances(Engine& engine, Caller caller, const std::vector<Id>& ids) {
    engine.run(std::move(caller), [&](Command& command) {
        const std::vector<Id> running = store::still_running(command.database(), ids);
        if (!running.empty()) {
            fail(Fault::Conflict, "The process instance '{}' is still running, so its history cannot be deleted",
                 running.front());
        }
        command.also(store::erase_instances(ids));
    });
}

}  // namespace sluice::runtime

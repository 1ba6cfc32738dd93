#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/commands/approvals/actor.h"

/// Which verbs a person could use now, so that a client offers no other. Nothing here changes anything.
namespace sluice::runtime {

struct TaskOffer {
    /// As the API names them.
    std::vector<std::string> verbs;
    /// Whether an answer approves or rejects something, and does not merely finish the work.
    bool decides = false;
    /// Whether it is the starter's task, whose approval resubmits the instance.
    bool resubmits = false;
    /// Those whom `remove-signer` would take.
    std::vector<std::string> removable;
};

/// For an open task. Throws Fault::NotFound.
[[nodiscard]] TaskOffer offer_on_task(Engine& engine, const Actor& actor, const Id& task_id);
/// For a finished one.
[[nodiscard]] TaskOffer offer_on_past_task(Engine& engine, const Actor& actor, const Id& task_id);
/// For a running instance in which the actor takes part. Throws Fault::NotFound.
[[nodiscard]] std::vector<std::string> offer_on_instance(Engine& engine, const Actor& actor, const Id& instance_id);

}  // namespace sluice::runtime

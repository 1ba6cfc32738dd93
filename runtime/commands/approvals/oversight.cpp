#include "runtime/commands/approvals/oversight.h"

#include <nlohmann/json.hpp>

#include "runtime/approvals/endings.h"
#include "runtime/approvals/notebook.h"
#include "runtime/approvals/people.h"
#include "runtime/interpreter/tokens.h"
#include "runtime/store/approvals.h"

namespace sluice::runtime {
namespace {

constexpr Duration nudge_pause = std::chrono::minutes(1);

}  // namespace

void terminate_instance(Engine& engine, const Actor& actor, const Id& instance_id) {
    act_on_instance(engine, actor, instance_id,
                    [&](Run& run, const Execution& instance) { terminate(run, instance, actor.comment); });
}

void hold_instance(Engine& engine, const Actor& actor, const Id& instance_id, const Text& resume_on) {
    act_on_instance(engine, actor, instance_id, [&](Run& run, const Execution& instance) {
        put_on_hold(run, instance, {actor.comment, resume_on});
    });
}

void release_instance(Engine& engine, const Actor& actor, const Id& instance_id) {
    act_on_instance(engine, actor, instance_id,
                    [&](Run& run, const Execution& instance) { release(run, instance, actor.comment); });
}

void nudge(Engine& engine, const Actor& actor, const Id& instance_id) {
    act_on_instance(engine, actor, instance_id, [&](Run& run, const Execution& instance) {
        if (!actor.supervises && instance.start_user != actor.caller.user) {
            fail(Fault::Forbidden, "Only its starter or an operator can nudge the instance '{}'", instance.id);
        }
        require_active(instance, "nudge");
        const std::int64_t now = run.command.now().time_since_epoch().count();
        if (const Json last = noted(instance.approval, "nudgedAt");
            last.is_number() && last > now - nudge_pause.count()) {
            fail(Fault::Conflict, "The instance '{}' was nudged less than a minute ago", instance.id);
        }
        note(run.edit(instance).approval, "nudgedAt", now);
        write_log(run, instance, actions::nudge, actor.comment, holders_below(run, instance));
    });
}

void copy_to(Engine& engine, const Actor& actor, const Id& instance_id, const People& users) {
    act_on_instance(engine, actor, instance_id, [&](Run& run, const Execution& instance) {
        if (!actor.supervises && !store::takes_part(engine.database(), instance.id, actor.caller.user.value_or(""))) {
            fail(Fault::Forbidden, "You have no part in the instance '{}'", instance.id);
        }
        write_log(run, instance, actions::copy, actor.comment, users);
    });
}

}  // namespace sluice::runtime

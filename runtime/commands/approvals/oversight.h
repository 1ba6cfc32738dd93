#pragma once

#include "runtime/approvals/holds.h"
#include "runtime/approvals/log.h"
#include "runtime/commands/approvals/actor.h"

/// What is done to an instance as a whole. The actor's comment is the reason.
namespace sluice::runtime {

/// Ends the outermost instance for good.
void terminate_instance(Engine& engine, const Actor& actor, const Id& instance_id);

/// With the instances that it called.
void hold_instance(Engine& engine, const Actor& actor, const Id& instance_id, const Text& resume_on);
void release_instance(Engine& engine, const Actor& actor, const Id& instance_id);

/// Reminds those who have its tasks. For the starter or a supervisor, and at most once a minute.
void nudge(Engine& engine, const Actor& actor, const Id& instance_id);
/// Lets the users follow the instance. For those who take part in it, or a supervisor.
void copy_to(Engine& engine, const Actor& actor, const Id& instance_id, const People& users);

}  // namespace sluice::runtime

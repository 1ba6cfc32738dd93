#pragma once

#include "runtime/engine/engine.h"
#include "runtime/interpreter/variables.h"

/// Which of an instance's variables someone who is no operator may write. Each throws Fault::Forbidden, naming the
/// first variable that they may not. A null value stands for a removal too.
namespace sluice::runtime {

/// Nobody forges what the engine records of an approval, or what it obeys. Besides, an approver leaves alone what is
/// being approved and who is still to be asked.
void refuse_tampering_from_task(Engine& engine, const Caller& caller, const Id& task_id, const NamedValues& values);

/// A starter chooses the request and its approvers, but not its results, its initiator or its run.
void refuse_tampering_at_start(const bpmn::Process& process, const NamedValues& values);
void refuse_tampering_at_resubmission(Engine& engine, const Caller& caller, const Id& instance_id,
                                      const NamedValues& values);

}  // namespace sluice::runtime

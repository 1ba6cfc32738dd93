#pragma once

#include "bpmn/edit/injection.h"
#include "runtime/engine/engine.h"

namespace sluice::runtime {

/// An activity to add to one running instance.
struct Injection {
    /// Its id, name and assignee.
    bpmn::Injection activity;
    /// The definition whose contents make a sub-process; empty for a user task.
    Text definition_id;
    /// The open task to run beside; empty for beside the whole process.
    Text task_id;
};

/// Deploys a copy of the instance's definition that has the activity, migrates the instance to it, and starts the
/// activity. The copy has version 0, so nothing else starts it. If the migration fails, the copy is deleted again.
void inject(Engine& engine, const Caller& caller, const Id& instance_id, const Injection& injection);

}  // namespace sluice::runtime

#pragma once

#include "bpmn/load/loader.h"
#include "runtime/engine/engine.h"

namespace sluice::runtime {

/// Stores the resources and a new version of each process in them, which takes over the start timers and
/// subscriptions. `deployment` gives the name, key and tenant. Throws Fault::Invalid, and stores nothing, for a bad
/// model.
Deployment deploy(Engine& engine, Caller caller, const Deployment& deployment,
                  const std::vector<bpmn::Resource>& resources);

struct Deployed {
    Deployment deployment;
    std::vector<Definition> definitions;
};
/// The same as part of another command, for resources that have been loaded.
Deployed deploy_in(Command& command, const Deployment& deployment, const std::vector<bpmn::Resource>& resources,
                   const std::vector<bpmn::LoadedProcess>& processes);

/// With `cascade`, also ends the running instances and erases history. Without it, a running instance is a
/// Fault::Conflict.
void undeploy(Engine& engine, Caller caller, const Id& id, bool cascade);

}  // namespace sluice::runtime

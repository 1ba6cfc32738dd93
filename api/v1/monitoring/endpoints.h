#pragma once

#include "api/router.h"
#include "runtime/monitoring/census.h"

/// What operators watch. The census must outlive the router's last call.
namespace sluice::api {

/// Throughput and the job backlog over time.
void add_load(Router& router, runtime::Census& census);
/// The definitions with their counts, and the figures for each node.
void add_definitions(Router& router, runtime::Census& census);
/// The diagram and the outline of a definition, and the diagram of any file.
void add_diagrams(Router& router);
/// The search for instances, and the details of one.
void add_instances(Router& router, runtime::Census& census);

inline void add_monitoring(Router& router, runtime::Census& census) {
    add_load(router, census);
    add_definitions(router, census);
    add_diagrams(router);
    add_instances(router, census);
}

/// Throws Fault::NotFound.
[[nodiscard]] runtime::DefinitionPtr require_definition(const Call& call, const runtime::Id& id);

}  // namespace sluice::api

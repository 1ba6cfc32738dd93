#pragma once

#include "runtime/state/rows.h"

namespace sluice::runtime {

struct Deployment {
    Id id;
    Text name, category, key;
    std::string tenant;
    Id parent_id;
    Time time;
};

struct Definition {
    Id id, deployment_id;
    std::string key, tenant, resource_name;
    int version = 1;
    Text name, description, category, diagram_resource_name;
    bool has_start_form = false;
    bool has_diagram = false;
    bool suspended = false;
};

}  // namespace sluice::runtime

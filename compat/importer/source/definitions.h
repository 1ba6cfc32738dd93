#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "bpmn/load/loader.h"
#include "compat/importer/source/source.h"

namespace sluice::importer {

struct SourceDefinition {
    std::string id, key, tenant;
    int version = 0;
    /// Whether its key has no later version in its tenant.
    bool newest = false;
    /// Whether Flowable runs it in its compatibility mode for version 5.
    bool of_version_5 = false;
    /// How many of its instances are running.
    std::int64_t running = 0;
    /// The id of its file in ACT_GE_BYTEARRAY.
    std::string resource_id;
    /// The file, which may hold other definitions too.
    bpmn::Resource resource;
};

/// Streams every definition, by key, tenant and version. Needs no time zone.
void each_definition(const Source& source, const std::function<void(const SourceDefinition&)>& visit);

}  // namespace sluice::importer

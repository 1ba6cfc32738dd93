#pragma once

#include "api/router.h"
#include "bpmn/value/json_writer.h"
#include "runtime/commands/moves.h"

namespace sluice::api {

/// Sluice's own API, under `/api/v1`.
[[nodiscard]] Surface v1_surface();

/// The fields `reset`, `kept` and `failed`.
void write_report(JsonWriter& out, const runtime::RewindReport& report);

/// Writes a member that is a list of texts.
void write_texts(JsonWriter& out, std::string_view name, const std::vector<std::string>& texts);

}  // namespace sluice::api

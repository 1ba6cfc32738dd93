#pragma once

#include "runtime/interpreter/variables.h"

/// Variables as JSON text that keeps their types, for a job's payload.
namespace sluice::runtime {

[[nodiscard]] std::string pack_values(const NamedValues& values);
[[nodiscard]] NamedValues unpack_values(const Json& packed);

}  // namespace sluice::runtime

#pragma once

#include "runtime/engine/engine.h"

namespace sluice::runtime {

/// Creates the user if there is none. Only an Argon2id hash is stored.
void set_password(Engine& engine, const std::string& user, std::string_view password);

/// Slow on purpose.
[[nodiscard]] bool password_matches(const std::string& hash, std::string_view password);

}  // namespace sluice::runtime

#pragma once

#include <string>

#include "runtime/engine/engine.h"
#include "runtime/state/identity.h"

/// Privileges and Bearer tokens. Each change raises the catalogue revision. Whether the caller may make it is for the
/// interface to decide.
namespace sluice::runtime {

/// Grants or withdraws a privilege; doing so twice changes nothing. Throws Fault::NotFound for an unknown privilege,
/// user or group.
void set_granted(Engine& engine, Caller caller, const Grant& grant, bool granted);

struct IssuedToken {
    Token token;
    /// Only its digest is stored, so it can never be shown again.
    std::string secret;
};

[[nodiscard]] IssuedToken issue_token(Engine& engine, Caller caller, const Id& user, const Text& name,
                                      MaybeTime expiry);

/// Throws Fault::NotFound, also if `owner` is given and the token is someone else's.
void revoke_token(Engine& engine, Caller caller, const Id& id, const Text& owner);

}  // namespace sluice::runtime

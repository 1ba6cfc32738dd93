#pragma once

#include <optional>
#include <string>

#include "runtime/engine/engine.h"
#include "runtime/state/identity.h"

/// Changes to users and groups. Each raises the catalogue revision, so it holds on every node within a second. Each
/// throws Fault::NotFound for a user or group that does not exist, and Fault::Conflict for creating one that does.
namespace sluice::runtime {

/// What is not given stays as it is.
struct UserUpdate {
    std::optional<Text> first_name, last_name, display_name, email, tenant;
    /// With none, or an empty one, no password signs the user in. Only an Argon2id hash is stored.
    std::optional<Text> password;
};

struct GroupUpdate {
    std::optional<Text> name, type;
};

User create_user(Engine& engine, Caller caller, const Id& id, const UserUpdate& fields);
User update_user(Engine& engine, Caller caller, const Id& id, const UserUpdate& update);
/// With the user's memberships, privileges and tokens. Throws Fault::Conflict for the first user.
void delete_user(Engine& engine, Caller caller, const Id& id);
void set_picture(Engine& engine, Caller caller, const Id& user, const Picture& picture);

void create_info(Engine& engine, Caller caller, const Id& user, const std::string& key, const std::string& value);
/// With no value, deletes the entry.
void change_info(Engine& engine, Caller caller, const Id& user, const std::string& key, const Text& value);
/// Throws Fault::NotFound.
[[nodiscard]] std::string read_info(Engine& engine, const Id& user, const std::string& key);

void create_group(Engine& engine, Caller caller, const Group& group);
Group update_group(Engine& engine, Caller caller, const Id& id, const GroupUpdate& update);
void delete_group(Engine& engine, Caller caller, const Id& id);
void add_member(Engine& engine, Caller caller, const Id& group, const Id& user);
void remove_member(Engine& engine, Caller caller, const Id& group, const Id& user);

/// Creates the user if there is none.
void set_password(Engine& engine, const Id& user, std::string_view password);

/// Slow on purpose.
[[nodiscard]] bool password_matches(const std::string& hash, std::string_view password);

/// What is stored for a password; empty for an empty one. Slow on purpose.
[[nodiscard]] Text hash_password(std::string_view password);

}  // namespace sluice::runtime

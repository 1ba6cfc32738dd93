#include "runtime/commands/users.h"

#include <crypt.h>
#include <sodium.h>

#include <algorithm>
#include <array>
#include <memory>
#include <tuple>

#include "bpmn/value/text.h"
#include "runtime/store/lists/identity_lists.h"

namespace sluice::runtime {
namespace {

// OWASP's minimum for Argon2id.
constexpr unsigned long long passes = 2;
constexpr std::size_t memory = 19UL << 20;

/// Only an import brings such hashes.
bool matches_bcrypt(const std::string& hash, const std::string& password) {
    const auto scratch = std::make_unique<crypt_data>();
    const char* made = crypt_rn(password.c_str(), hash.c_str(), scratch.get(), sizeof(crypt_data));
    return made && password.find('\0') == std::string::npos && std::string_view(made).size() == hash.size() &&
           sodium_memcmp(made, hash.data(), hash.size()) == 0;
}

User user_of(Command& command, const Id& id) { return store::get(command.database(), store::users(), id); }

Group group_of(Command& command, const Id& id) { return store::get(command.database(), store::groups(), id); }

/// Also requires that both exist.
bool is_member(Command& command, const Id& group, const Id& user) {
    group_of(command, group);
    const std::vector<Id> groups = store::groups_of(command.database(), user_of(command, user).id);
    return std::find(groups.begin(), groups.end(), group) != groups.end();
}

/// Applies the update to the user that `load` gives.
User save_user(Engine& engine, Caller caller, const UserUpdate& update, const std::function<User(Command&)>& load) {
    const Text hash = update.password ? hash_password(update.password->value_or("")) : Text();
    return engine.run(std::move(caller), [&](Command& command) {
        User user = load(command);
        if (update.password && !hash && user.id == first_user) {
            fail(Fault::Invalid, "The user '{}' must have a password.", first_user);
        }
        user.first_name = update.first_name.value_or(user.first_name);
        user.last_name = update.last_name.value_or(user.last_name);
        user.display_name = update.display_name.value_or(user.display_name);
        user.email = update.email.value_or(user.email);
        if (update.tenant) user.tenant = update.tenant->value_or("");
        if (user.id == first_user && !user.tenant.empty()) {
            fail(Fault::Invalid, "The user '{}' cannot be bound to a tenant.", first_user);
        }
        command.change_catalogue(store::store_user(user));
        if (update.password) command.change_catalogue(store::store_password_hash(user.id, hash));
        return user;
    });
}

}  // namespace

User create_user(Engine& engine, Caller caller, const Id& id, const UserUpdate& fields) {
    if (id.empty()) fail(Fault::Invalid, "A user's id cannot be empty.");
    return save_user(engine, std::move(caller), fields, [&](Command& command) {
        if (command.catalogue().account(id)) fail(Fault::Conflict, "A user with id {} already exists.", quote(id));
        return User{id};
    });
}

User update_user(Engine& engine, Caller caller, const Id& id, const UserUpdate& update) {
    return save_user(engine, std::move(caller), update, [&](Command& command) { return user_of(command, id); });
}

void delete_user(Engine& engine, Caller caller, const Id& id) {
    if (id == first_user) fail(Fault::Conflict, "The user '{}' cannot be deleted.", id);
    engine.run(std::move(caller),
               [&](Command& command) { command.change_catalogue(store::delete_user(user_of(command, id).id)); });
}

void set_picture(Engine& engine, Caller caller, const Id& user, const Picture& picture) {
    engine.run(std::move(caller), [&](Command& command) {
        command.change_catalogue(store::store_picture(command.new_id(), user_of(command, user).id, picture));
    });
}

void create_info(Engine& engine, Caller caller, const Id& user, const std::string& key, const std::string& value) {
    engine.run(std::move(caller), [&](Command& command) {
        if (store::info_of(command.database(), user_of(command, user).id).contains(key)) {
            fail(Fault::Conflict, "The user '{}' already has info with key {}.", user, quote(key));
        }
        command.change_catalogue(store::store_info(command.new_id(), user, key, value));
    });
}

void change_info(Engine& engine, Caller caller, const Id& user, const std::string& key, const Text& value) {
    engine.run(std::move(caller), [&](Command& command) {
        std::ignore = read_info(engine, user, key);
        command.change_catalogue(value ? store::store_info(command.new_id(), user, key, *value)
                                       : store::delete_info(user, key));
    });
}

std::string read_info(Engine& engine, const Id& user, const std::string& key) {
    auto entry = store::info_of(engine.database(), user).extract(key);
    if (!entry) fail(Fault::NotFound, "Could not find info with key {} for the user {}.", quote(key), quote(user));
    return entry.mapped();
}

void create_group(Engine& engine, Caller caller, const Group& group) {
    if (group.id.empty()) fail(Fault::Invalid, "A group's id cannot be empty.");
    engine.run(std::move(caller), [&](Command& command) {
        if (store::has_group(command.database(), group.id)) {
            fail(Fault::Conflict, "A group with id {} already exists.", quote(group.id));
        }
        command.change_catalogue(store::store_group(group));
    });
}

Group update_group(Engine& engine, Caller caller, const Id& id, const GroupUpdate& update) {
    return engine.run(std::move(caller), [&](Command& command) {
        Group group = group_of(command, id);
        group.name = update.name.value_or(group.name);
        group.type = update.type.value_or(group.type);
        command.change_catalogue(store::store_group(group));
        return group;
    });
}

void delete_group(Engine& engine, Caller caller, const Id& id) {
    engine.run(std::move(caller),
               [&](Command& command) { command.change_catalogue(store::delete_group(group_of(command, id).id)); });
}

void add_member(Engine& engine, Caller caller, const Id& group, const Id& user) {
    engine.run(std::move(caller), [&](Command& command) {
        if (is_member(command, group, user)) {
            fail(Fault::Conflict, "The user '{}' is already a member of the group '{}'.", user, group);
        }
        command.change_catalogue(store::store_membership(group, user));
    });
}

void remove_member(Engine& engine, Caller caller, const Id& group, const Id& user) {
    engine.run(std::move(caller), [&](Command& command) {
        if (!is_member(command, group, user)) {
            fail(Fault::NotFound, "The user '{}' is not a member of the group '{}'.", user, group);
        }
        command.change_catalogue(store::delete_membership(group, user));
    });
}

void set_password(Engine& engine, const Id& user, std::string_view password) {
    const Text hash = hash_password(password);
    engine.run({}, [&](Command& command) { command.change_catalogue(store::store_password_hash(user, hash)); });
}

Text hash_password(std::string_view password) {
    if (password.empty()) return std::nullopt;
    std::array<char, crypto_pwhash_STRBYTES> hash{};
    if (crypto_pwhash_str(hash.data(), password.data(), password.size(), passes, memory) != 0) {
        fail(Fault::Unavailable, "There is not enough memory to hash a password");
    }
    return hash.data();
}

bool password_matches(const std::string& hash, std::string_view password) {
    if (hash.starts_with("$2")) return matches_bcrypt(hash, std::string(password));
    return crypto_pwhash_str_verify(hash.c_str(), password.data(), password.size()) == 0;
}

}  // namespace sluice::runtime

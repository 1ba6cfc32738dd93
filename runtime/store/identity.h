#pragma once

#include <map>
#include <optional>
#include <vector>

#include "runtime/state/identity.h"
#include "runtime/store/database.h"
#include "runtime/store/fields.h"

/// Users, groups, privileges and tokens. A function that returns a Query only builds it, for a command to commit.
namespace sluice::runtime::store {

void fields(Fields& walk, User& user);
void fields(Fields& walk, Group& group);
void fields(Fields& walk, Token& token);

[[nodiscard]] std::optional<Account> account_of(Database& database, const Id& user);
[[nodiscard]] bool has_group(Database& database, const Id& group);
[[nodiscard]] std::vector<Id> groups_of(Database& database, const Id& user);
/// The values by their keys.
[[nodiscard]] std::map<std::string, std::string> info_of(Database& database, const Id& user);
[[nodiscard]] std::optional<Picture> picture_of(Database& database, const Id& user);
[[nodiscard]] std::vector<Grant> grants(Database& database);
[[nodiscard]] std::optional<Token> token_by_digest(Database& database, std::string_view digest);
[[nodiscard]] std::optional<Token> token_by_id(Database& database, const Id& id);
/// Oldest first, expired ones too.
[[nodiscard]] std::vector<Token> tokens_of(Database& database, const Id& user);

// Each `store_` inserts or replaces, and throws Fault::Invalid for a text that its column cannot hold.
[[nodiscard]] Query store_user(const User& user);
[[nodiscard]] Query store_password_hash(const Id& user, const Text& hash);
[[nodiscard]] Query store_info(const Id& id, const Id& user, const std::string& key, const std::string& value);
[[nodiscard]] Query store_picture(const Id& id, const Id& user, const Picture& picture);
[[nodiscard]] Query store_group(const Group& group);
[[nodiscard]] Query store_membership(const Id& group, const Id& user);
[[nodiscard]] Query store_grant(const Id& id, const Grant& grant);
[[nodiscard]] Query store_token(const Token& token, std::string_view digest);

/// With all that belongs to the user.
[[nodiscard]] Query delete_user(const Id& user);
[[nodiscard]] Query delete_info(const Id& user, const std::string& key);
/// With its memberships and grants.
[[nodiscard]] Query delete_group(const Id& group);
[[nodiscard]] Query delete_membership(const Id& group, const Id& user);
[[nodiscard]] Query delete_grant(const Grant& grant);
[[nodiscard]] Query delete_token(const Id& id);

}  // namespace sluice::runtime::store

#include "runtime/commands/rights.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "bpmn/value/text.h"
#include "runtime/store/lists/identity_lists.h"

namespace sluice::runtime {
namespace {

constexpr std::size_t most_tokens_per_user = 1000;
/// Lets secret scanners recognise a token.
constexpr std::string_view token_prefix = "sluice_";

}  // namespace

void set_granted(Engine& engine, Caller caller, const Grant& grant, bool granted) {
    if (std::find(privilege_names.begin(), privilege_names.end(), grant.privilege) == privilege_names.end()) {
        fail(Fault::NotFound, "There is no privilege {}. Expected one of {}.", quote(grant.privilege),
             fmt::join(privilege_names, ", "));
    }
    if (!granted && grant.user == first_user) {
        fail(Fault::Conflict, "The user '{}' always has every privilege.", first_user);
    }
    engine.run(std::move(caller), [&](Command& command) {
        if (grant.group.empty()) {
            std::ignore = store::get(command.database(), store::users(), grant.user);
        } else {
            std::ignore = store::get(command.database(), store::groups(), grant.group);
        }
        command.change_catalogue(granted ? store::store_grant(command.new_id(), grant) : store::delete_grant(grant));
    });
}

IssuedToken issue_token(Engine& engine, Caller caller, const Id& user, const Text& name, MaybeTime expiry) {
    const std::string secret = std::string(token_prefix) + new_secret();
    return engine.run(std::move(caller), [&](Command& command) {
        if (expiry && *expiry <= command.now()) fail(Fault::Invalid, "A token's expiry must be in the future.");
        const Id owner = store::get(command.database(), store::users(), user).id;
        if (store::tokens_of(command.database(), owner).size() >= most_tokens_per_user) {
            fail(Fault::Conflict, "The user '{}' already has {} tokens. Revoke some.", owner, most_tokens_per_user);
        }
        const Token token{command.new_id(), owner, name, command.now(), expiry};
        command.change_catalogue(store::store_token(token, digest(secret)));
        return IssuedToken{token, secret};
    });
}

void revoke_token(Engine& engine, Caller caller, const Id& id, const Text& owner) {
    engine.run(std::move(caller), [&](Command& command) {
        const std::optional<Token> token = store::token_by_id(command.database(), id);
        if (!token || (owner && token->user != *owner)) {
            fail(Fault::NotFound, "Could not find a token with id {}.", quote(id));
        }
        command.change_catalogue(store::delete_token(id));
    });
}

}  // namespace sluice::runtime

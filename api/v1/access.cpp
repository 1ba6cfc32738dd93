#include "api/v1/access.h"

#include "api/confinement.h"
#include "api/participants.h"
#include "runtime/commands/tenants.h"

namespace sluice::api {
namespace {

/// Parameters can be saved for a run that does not exist yet, which then belongs to the tenant of its definition.
void names_run(const Call& call) {
    const Text model = call.parameter("processDefinitionId");
    require_model_in_tenant(call, model);
    const bool may_be_new = model && call.request.path.ends_with("/params");
    may_be_new ? runtime::require_own_or_new_run(call.engine, call.id(), *call.tenant)
               : require_run_in_tenant(call, call.id());
}

void calls_back(const Call& call) { require_in_tenant(call, Thing::Attempt, call.body().text("asyncTaskId")); }

void grants_to_user(const Call& call) { require_in_tenant(call, Thing::User, call.arguments[1]); }

void lists_tokens(const Call& call) { require_in_tenant(call, Thing::User, call.parameter("userId")); }

void issues_token(const Call& call) { require_in_tenant(call, Thing::User, call.body().text("userId")); }

/// The sync, and the privileges of groups, belong to the whole server, so they have no rule.
void confine_accounts(Router& router) {
    router.confine(confines_itself, {"me", "me/password"});
    router.confine(path_names<Thing::User>, {"users/{}*"});
    router.confine(grants_to_user, {"privileges/{}/users/{}"});
    router.confine(lists_tokens, {"GET tokens"});
    router.confine(issues_token, {"POST tokens"});
    router.confine(path_names<Thing::Token>, {"tokens/{}"});
}

}  // namespace

void add_access_rules(Router& router) {
    router.entrust(runtime::Privilege::Designer, {"templates", "templates/{}", "GET templates/*"});
    router.admit(takes_part, {"GET instances/{}", "GET instances/{}/log", "GET instances/{}/timeline"});

    confine_accounts(router);
    router.confine(names_run, {"instances/{}*"});
    router.confine(path_names<Thing::Task>, {"tasks/{}*"});
    router.confine(path_names<Thing::Template>, {"templates/{}*"});
    router.confine(path_names<Thing::Message>, {"messages/{}"});
    router.confine(confines_itself,
                   {"openapi.json", "inbox/*", "tasks/transfer", "messages", "runs", "templates", "schemas/{}",
                    "GET dead-letters", "local-steps", "local-steps/claim", "local-steps/sluice_agent.py"});
    router.confine(calls_back, {"local-steps/callback"});
}

}  // namespace sluice::api

#include "runtime/store/business_keys.h"

namespace sluice::runtime::store {
namespace {

Query calling(std::string_view function, const KeyClaim& claim) {
    return Query(fmt::format("select {}($1, $2, $3, $4)", function), claim.business_key, claim.definition_key,
                 claim.tenant, claim.instance_id);
}

}  // namespace

Id rival_of(Database& database, const KeyClaim& claim) {
    return database.by_key.run(calling("sluice_key_holder", claim)).at(0).text();
}

Query require_no_rival(const KeyClaim& claim) { return calling("sluice_require_unique_key", claim); }

}  // namespace sluice::runtime::store

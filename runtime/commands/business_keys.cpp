#include "runtime/commands/business_keys.h"

#include "bpmn/value/text.h"
#include "runtime/store/business_keys.h"

namespace sluice::runtime {

void require_unique_business_key(Command& command, const Execution& instance) {
    const store::KeyClaim claim{instance.business_key.value_or(""), instance.process->key, instance.tenant,
                                instance.id};
    if (claim.business_key.empty()) fail(Fault::Invalid, "uniqueBusinessKey needs a businessKey");
    if (const Id rival = store::rival_of(command.database(), claim); !rival.empty()) {
        fail(Fault::Conflict, "The process instance '{}' is running with the business key {}", rival,
             quote(claim.business_key));
    }
    command.also(store::require_no_rival(claim));
}

}  // namespace sluice::runtime

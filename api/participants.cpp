#include "api/participants.h"

#include "bpmn/value/text.h"
#include "runtime/store/approvals.h"

namespace sluice::api {

void takes_part(const Call& call) {
    if (!runtime::store::takes_part(call.database(), call.id(), call.user.value_or(""))) {
        fail(Fault::Forbidden, "You have no part in an instance with id {}.", quote(call.id()));
    }
}

}  // namespace sluice::api

/// What a designer may do in Flowable's API: all of the repository that does not touch instances.
#include "compat/flowable/endpoints.h"

namespace sluice::flowable {
namespace {

void spares_instances(const api::Call& call) {
    const bool touches =
        call.request.method == "PUT" ? call.body().flag("includeProcessInstances") : call.asks("cascade");
    if (touches) fail(Fault::Forbidden, "Changing a definition's instances with it needs the operator privilege.");
}

}  // namespace

void entrust_designers(api::Router& router) {
    using runtime::Privilege;
    router.entrust(Privilege::Designer, {"DELETE repository/deployments/{}", "PUT repository/process-definitions/{}"},
                   spares_instances);
    router.entrust(Privilege::Designer, {"GET repository/*", "repository/models*", "POST repository/deployments",
                                         "repository/process-definitions/{}/identitylinks*"});
}

}  // namespace sluice::flowable

#pragma once

#include "api/router.h"

namespace sluice::api {

/// The verbs of approvals, on tasks and on instances.
void add_approval_verbs(Router& router);
/// The log, the timeline, a person's lists and their absence.
void add_inbox(Router& router);

}  // namespace sluice::api

#pragma once

#include "api/router.h"
#include "runtime/messages/post_office.h"

namespace sluice::api {

/// Adds `messages` to Sluice's own API. The office must outlive the router's use.
void add_messages(Router& router, runtime::PostOffice& office);

}  // namespace sluice::api

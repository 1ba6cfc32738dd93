#pragma once

#include "jobexecutor/outside/executors.h"
#include "jobexecutor/outside/http_client.h"

namespace sluice::jobexecutor {

/// Posts the event to its webhook, signed. Throws Fault::Execution unless the answer is 2xx.
void send_to_webhook(HttpClient& client, const ExecutorSettings& settings, const runtime::Announcement& announcement);

}  // namespace sluice::jobexecutor

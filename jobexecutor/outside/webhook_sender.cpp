#include "jobexecutor/outside/webhook_sender.h"

#include <fmt/format.h>

#include <ctime>
#include <vector>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "runtime/hmac.h"

namespace sluice::jobexecutor {
namespace {

constexpr std::chrono::seconds timeout(15);
constexpr std::size_t max_quoted_characters = 1000;

std::string signature_of(const std::string& text, const std::string& secret) {
    const std::string code = runtime::hmac_sha256(secret, text);
    return fmt::format("{:02x}", fmt::join(std::vector<unsigned char>(code.begin(), code.end()), ""));
}

}  // namespace

void send_to_webhook(HttpClient& client, const ExecutorSettings& settings, const runtime::Announcement& announcement) {
    const auto webhook = settings.webhooks.find(announcement.webhook);
    if (webhook == settings.webhooks.end()) {
        fail(Fault::Execution, "This node's settings have no webhook named '{}'", announcement.webhook);
    }
    const std::string now = std::to_string(std::time(nullptr));
    const std::string signature = signature_of(now + "." + announcement.body, settings.webhook_secret);
    const runtime::HttpResponse response = client.call({.method = "POST",
                                                        .url = webhook->second,
                                                        .literal_prefix = webhook->second,
                                                        .headers = {{"Content-Type", "application/json"},
                                                                    {"Sluice-Event-Id", announcement.event_id},
                                                                    {"Sluice-Timestamp", now},
                                                                    {"Sluice-Signature", "sha256=" + signature}},
                                                        .body = announcement.body,
                                                        .timeout = timeout,
                                                        .follow_redirects = false});
    if (response.status / 100 == 2) return;
    fail(Fault::Execution, "The webhook '{}' answered with {} {}: {}", announcement.webhook, response.status,
         response.reason, abbreviate(response.body, max_quoted_characters));
}

}  // namespace sluice::jobexecutor

#include "jobexecutor/outside/webhook_sender.h"

#include <sodium.h>

#include <array>
#include <ctime>

#include "bpmn/error.h"
#include "bpmn/value/text.h"

namespace sluice::jobexecutor {
namespace {

constexpr std::chrono::seconds timeout(15);
constexpr std::size_t max_quoted_characters = 1000;

std::string signature_of(const std::string& text, const std::string& secret) {
    crypto_auth_hmacsha256_state state;
    std::array<unsigned char, crypto_auth_hmacsha256_BYTES> code{};
    crypto_auth_hmacsha256_init(&state, reinterpret_cast<const unsigned char*>(secret.data()), secret.size());
    crypto_auth_hmacsha256_update(&state, reinterpret_cast<const unsigned char*>(text.data()), text.size());
    crypto_auth_hmacsha256_final(&state, code.data());
    std::array<char, 2 * crypto_auth_hmacsha256_BYTES + 1> digits{};
    return sodium_bin2hex(digits.data(), digits.size(), code.data(), code.size());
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

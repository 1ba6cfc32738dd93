#pragma once

#include <cstddef>
#include <string>

#include "jobexecutor/outside/mail_settings.h"
#include "runtime/outside.h"

namespace sluice::jobexecutor {

/// A mail's texts and attachments together, before they are encoded.
inline constexpr std::size_t max_mail_bytes = 64UL << 20;

/// Returns once the server has taken the mail for every recipient. Throws Fault::Execution, with the server's reply if
/// it gave one. Safe to call from many threads.
void send_mail(const MailSettings& server, const runtime::Mail& mail, const std::string& key);

}  // namespace sluice::jobexecutor

#pragma once

#include <string>
#include <vector>

#include "runtime/outside.h"

namespace sluice::jobexecutor {

inline constexpr std::size_t max_recipients = 1000;

/// A mail's envelope and headers, all in ASCII.
struct MailHead {
    /// Each as `<local@domain>`.
    std::string sender;
    std::vector<std::string> recipients;
    std::vector<std::string> lines;
};

/// `key` makes the Message-ID, so that a receiver can tell a repeat. Throws Fault::Execution for a bad address, or for
/// a text that would add a header or a recipient.
[[nodiscard]] MailHead head_of(const runtime::Mail& mail, const std::string& usual_sender, const std::string& key);

}  // namespace sluice::jobexecutor

#pragma once

#include <string>

namespace sluice::jobexecutor {

/// The server that takes the mail of `mail` tasks.
struct MailSettings {
    /// `smtp://host:port` or `smtps://host:port`; empty if there is none.
    std::string url;
    /// Whether an `smtp` connection must change to TLS before anything is sent.
    bool starttls = true;
    /// No sign-in if the user is empty.
    std::string user, password;
    /// The sender of a mail that names none.
    std::string from;
    /// Certificates to trust in place of the system's.
    std::string ca_file;
};

}  // namespace sluice::jobexecutor

#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "jobexecutor/outside/mail_settings.h"
#include "runtime/unique_fd.h"
#include "tests/support/scratch_folder.h"

struct ssl_ctx_st;

namespace sluice::testing {

/// An SMTP server on loopback, with a certificate of its own. It knows the user `ann` with the password `secret`, and
/// has no mailbox for `nobody@`.
class MailServer {
public:
    enum class Security { None, StartTls, Tls };

    explicit MailServer(Security security);
    ~MailServer();
    MailServer(const MailServer&) = delete;
    MailServer& operator=(const MailServer&) = delete;

    /// Those with which a mail gets through.
    [[nodiscard]] jobexecutor::MailSettings settings() const;
    /// All that clients have sent, with line feeds for line ends, and `[TLS]` where encryption began.
    [[nodiscard]] std::string heard() const;

private:
    class Session;
    void make_certificate();

    Security security_;
    cli::ScratchFolder folder_;
    std::unique_ptr<ssl_ctx_st, void (*)(ssl_ctx_st*)> context_;
    UniqueFd listener_;
    int port_ = 0;
    mutable std::mutex mutex_;
    std::string heard_;
    std::thread thread_;
};

}  // namespace sluice::testing

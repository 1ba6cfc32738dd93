#include "tests/support/mail_server.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <sys/socket.h>

#include <optional>
#include <stdexcept>

namespace sluice::testing {

class MailServer::Session {
public:
    Session(MailServer& server, int socket) : server_(server), socket_(socket) {}

    void serve() {
        if (server_.security_ == Security::Tls && !encrypt()) return;
        say("220 mock");
        while (const std::optional<std::string> line = listen()) {
            if (*line == "QUIT") return say("221 bye");
            say(answer(*line));
            if (*line == "STARTTLS" && !encrypt()) return;
        }
    }

private:
    std::string answer(const std::string& line) {
        if (line.starts_with("EHLO")) {
            const bool offers = server_.security_ == Security::StartTls && !tls_;
            return offers ? "250-mock\r\n250 STARTTLS" : "250-mock\r\n250 AUTH PLAIN";
        }
        if (line == "STARTTLS") return "220 go on";
        if (line == "AUTH PLAIN") {
            say("334 ");
            return listen() == "AGFubgBzZWNyZXQ=" ? "235 welcome" : "535 wrong password";
        }
        if (line.starts_with("RCPT TO:<nobody@")) return "550 no such mailbox";
        if (line == "DATA") {
            say("354 go on");
            while (listen().value_or(".") != ".") {
            }
        }
        return "250 ok";
    }

    bool encrypt() {
        tls_.reset(SSL_new(server_.context_.get()));
        SSL_set_fd(tls_.get(), socket_.get());
        note("[TLS]");
        return SSL_accept(tls_.get()) == 1;
    }

    void say(std::string text) {
        text += "\r\n";
        if (tls_) {
            SSL_write(tls_.get(), text.data(), static_cast<int>(text.size()));
        } else {
            ::send(socket_.get(), text.data(), text.size(), MSG_NOSIGNAL);
        }
    }

    std::optional<std::string> listen() {
        std::string line;
        while (!line.ends_with("\r\n")) {
            char byte = 0;
            if ((tls_ ? SSL_read(tls_.get(), &byte, 1) : ::read(socket_.get(), &byte, 1)) != 1) return std::nullopt;
            line += byte;
        }
        line.resize(line.size() - 2);
        note(line);
        return line;
    }

    void note(const std::string& line) {
        const std::lock_guard lock(server_.mutex_);
        server_.heard_ += line + "\n";
    }

    MailServer& server_;
    UniqueFd socket_;
    std::unique_ptr<SSL, void (*)(SSL*)> tls_{nullptr, SSL_free};
};

MailServer::MailServer(Security security)
    : security_(security),
      context_(SSL_CTX_new(TLS_server_method()), SSL_CTX_free),
      listener_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    make_certificate();
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (::bind(listener_.get(), generic, size) != 0 || ::listen(listener_.get(), SOMAXCONN) != 0) {
        throw std::runtime_error("cannot listen for mail");
    }
    ::getsockname(listener_.get(), generic, &size);
    port_ = ntohs(address.sin_port);
    thread_ = std::thread([this] {
        for (int socket = 0; (socket = ::accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
            Session(*this, socket).serve();
        }
    });
}

MailServer::~MailServer() {
    ::shutdown(listener_.get(), SHUT_RDWR);
    thread_.join();
}

void MailServer::make_certificate() {
    const std::unique_ptr<EVP_PKEY, void (*)(EVP_PKEY*)> key(EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"),
                                                             EVP_PKEY_free);
    const std::unique_ptr<X509, void (*)(X509*)> certificate(X509_new(), X509_free);
    X509_NAME* name = X509_get_subject_name(certificate.get());
    X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, reinterpret_cast<const unsigned char*>("127.0.0.1"), -1, -1,
                               0);
    X509_set_issuer_name(certificate.get(), name);
    X509_gmtime_adj(X509_getm_notBefore(certificate.get()), -3600);
    X509_gmtime_adj(X509_getm_notAfter(certificate.get()), 3600);
    X509_set_pubkey(certificate.get(), key.get());
    X509_sign(certificate.get(), key.get(), nullptr);
    SSL_CTX_use_certificate(context_.get(), certificate.get());
    SSL_CTX_use_PrivateKey(context_.get(), key.get());
    const std::unique_ptr<BIO, int (*)(BIO*)> file(BIO_new_file((folder_.path() / "ca.pem").c_str(), "w"), BIO_free);
    PEM_write_bio_X509(file.get(), certificate.get());
}

jobexecutor::MailSettings MailServer::settings() const {
    return {.url = fmt::format("{}://127.0.0.1:{}", security_ == Security::Tls ? "smtps" : "smtp", port_),
            .starttls = security_ != Security::None,
            .user = "ann",
            .password = "secret",
            .from = "flow@example.com",
            .ca_file = folder_.path() / "ca.pem"};
}

std::string MailServer::heard() const {
    const std::lock_guard lock(mutex_);
    return heard_;
}

}  // namespace sluice::testing

#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "tests/approvals/office.h"
#include "tests/support/mail_server.h"

namespace sluice::testing {

/// Stands in for a DingTalk custom robot: it checks token, signature and size, and shuts out a sender for ten minutes
/// after more than 20 messages in a minute.
class FakeRobot {
public:
    static constexpr const char* token = "t0ken-of-the-robot";
    static constexpr const char* secret = "SECret-of-the-robot";

    [[nodiscard]] std::string url() const;
    /// The messages that it has accepted.
    [[nodiscard]] std::vector<Json> messages() const;
    /// The errcodes of its refusals.
    [[nodiscard]] std::vector<int> refusals() const;
    /// Answers the next calls with these errcodes, and quotes the token in doing so.
    void refuse(const std::deque<int>& codes);
    void follow(std::shared_ptr<const TestClock> clock);

private:
    api::Response answer(const api::Request& request);
    int judge(const api::Request& request);

    mutable std::mutex mutex_;
    std::shared_ptr<const TestClock> clock_;
    std::deque<int> planned_;
    std::vector<Json> messages_;
    std::vector<int> refusals_;
    std::deque<Time> calls_;
    Time shut_until_;
    MockService service_{[this](const api::Request& request) { return answer(request); }};
};

struct ReceivedMail {
    /// The part of the address before the `@`.
    std::string user;
    std::string text;
};

struct Receivers {
    MailServer smtp{MailServer::Security::None};
    FakeRobot robot;

    /// Points a node at both, in English, but switches neither channel on.
    [[nodiscard]] TestServer::Adjust connected(const TestServer::Adjust& more) const;
};

/// Each switches a channel on for the events that fit the pattern.
TestServer::Adjust by_mail(const std::string& pattern = "*");
TestServer::Adjust by_robot(const std::string& pattern = "*");

/// An office whose people get notices.
class Audience : public Receivers, public Office {
public:
    explicit Audience(const Adjust& adjust, Executor executor = Executor::Off);

    /// Each of the users, whom spaces separate, gets an account with the address `<user>@example.com`.
    void enrol(const std::string& users, const std::string& group = "", const std::string& manager = "");
    void set_info(const std::string& user, const std::string& key, const std::string& value);

    /// Runs the outbox, moving the clock for as long as something waits for a rate limit.
    void deliver();
    /// Delivers, and returns the mails since the last call.
    std::vector<ReceivedMail> new_mails();
    /// The same as lines such as `ann: New task: a`, one for each notice, sorted.
    Names told();

private:
    std::size_t read_ = 0;
};

}  // namespace sluice::testing

#include "tests/notices/audience.h"

#include <openssl/hmac.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "bpmn/value/base64.h"
#include "bpmn/value/text.h"
#include "cli/settings/notices.h"

namespace sluice::testing {
namespace {

using namespace std::chrono_literals;

std::string signature_at(std::string_view timestamp) {
    const std::string_view key = FakeRobot::secret;
    const std::string text = fmt::format("{}\n{}", timestamp, key);
    std::array<unsigned char, 32> code{};
    HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()), reinterpret_cast<const unsigned char*>(text.data()),
         text.size(), code.data(), nullptr);
    return to_base64(std::string(code.begin(), code.end()));
}

}  // namespace

std::string FakeRobot::url() const { return service_.url("/robot/send?access_token=") + token; }

std::vector<Json> FakeRobot::messages() const {
    const std::lock_guard lock(mutex_);
    return messages_;
}

std::vector<int> FakeRobot::refusals() const {
    const std::lock_guard lock(mutex_);
    return refusals_;
}

void FakeRobot::refuse(const std::deque<int>& codes) {
    const std::lock_guard lock(mutex_);
    planned_ = codes;
}

void FakeRobot::follow(std::shared_ptr<const TestClock> clock) {
    const std::lock_guard lock(mutex_);
    clock_ = std::move(clock);
}

api::Response FakeRobot::answer(const api::Request& request) {
    const std::lock_guard lock(mutex_);
    const int code = judge(request);
    if (code == 0) {
        messages_.push_back(parse_json(request.body));
    } else {
        refusals_.push_back(code);
    }
    return api::Response::json(to_text({{"errcode", code}, {"errmsg", code == 0 ? "ok" : std::string("no ") + token}}));
}

int FakeRobot::judge(const api::Request& request) {
    const Time now = clock_->now();
    const std::string timestamp(request.parameter("timestamp").value_or("0"));
    if (request.parameter("access_token") != token) return 400101;
    if (!request.header("Content-Type").starts_with("application/json")) return 43004;
    if (std::chrono::abs(now - Time(Duration(std::stoll(timestamp)))) > 1h) return 310000;
    if (request.parameter("sign") != signature_at(timestamp)) return 310000;
    if (request.body.size() > 20'000) return 460101;
    std::erase_if(calls_, [&](Time call) { return now - call > 1min; });
    calls_.push_back(now);
    if (calls_.size() > 20) shut_until_ = now + 10min;
    if (now < shut_until_) return 410100;
    if (planned_.empty()) return 0;
    const int code = planned_.front();
    planned_.pop_front();
    return code;
}

TestServer::Adjust Receivers::connected(const TestServer::Adjust& more) const {
    return [this, more](cli::Settings& settings) {
        settings.mail = smtp.settings();
        settings.approvals.notices.robot = {robot.url(), FakeRobot::secret, ""};
        settings.approvals.notices.language = "en";
        if (more) more(settings);
    };
}

TestServer::Adjust by_mail(const std::string& pattern) {
    return [=](cli::Settings& settings) { cli::add_notice_events(settings.approvals.notices.mail_events, pattern); };
}

TestServer::Adjust by_robot(const std::string& pattern) {
    return
        [=](cli::Settings& settings) { cli::add_notice_events(settings.approvals.notices.dingtalk_events, pattern); };
}

Audience::Audience(const Adjust& adjust, Executor executor) : Office(executor, connected(adjust)) {
    robot.follow(clock);
}

void Audience::enrol(const std::string& users, const std::string& group, const std::string& manager) {
    for (const std::string& user : split(users, ' ')) {
        hire(user, group, manager);
        put("identity/users/" + user, {{"email", user + "@example.com"}});
    }
}

void Audience::set_info(const std::string& user, const std::string& key, const std::string& value) {
    post("identity/users/" + user + "/info", {{"key", key}, {"value", value}});
}

void Audience::deliver() {
    run_jobs();
    const std::string next =
        "select to_char(min(duedate_), 'YYYY-MM-DD\"T\"HH24:MI:SS.MS') from act_ru_timer_job"
        " where handler_type_ like 'sluice-notice%' and exception_msg_ is null";
    while (const std::optional<Time> due = parse_time(database->select(next))) wait(std::max(*due - clock->now(), 1ms));
}

std::vector<ReceivedMail> Audience::new_mails() {
    static const RE2 mail(R"((?s)RCPT TO:<(\w+)@[^\n]*\nDATA\n.*?Encoding: base64\n.*?\n?\n([\w+/=\n]+)\n--)");
    deliver();
    const std::string heard = smtp.heard().substr(read_);
    read_ += heard.size();
    std::vector<ReceivedMail> mails;
    re2::StringPiece rest(heard);
    for (std::string user, body; RE2::FindAndConsume(&rest, mail, &user, &body);) {
        std::erase(body, '\n');
        mails.push_back({user, from_base64(body).value()});
    }
    return mails;
}

Names Audience::told() {
    Names lines;
    for (const auto& [user, text] : new_mails()) {
        for (const std::string& each : split(text, '\n')) {
            if (each.starts_with('[')) lines.push_back(user + ":" + each.substr(each.find(']') + 1));
        }
    }
    std::sort(lines.begin(), lines.end());
    return lines;
}

}  // namespace sluice::testing

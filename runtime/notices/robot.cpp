#include "runtime/notices/robot.h"

#include <re2/re2.h>

#include <nlohmann/json.hpp>

#include "bpmn/value/base64.h"
#include "bpmn/value/text.h"
#include "runtime/hmac.h"
#include "runtime/interpreter/run.h"
#include "runtime/outside.h"

namespace sluice::runtime {
namespace {

constexpr std::chrono::seconds timeout{10};
constexpr std::size_t longest_answer = 500;

namespace codes {
constexpr int sent = 0;
constexpr int busy = -1;
constexpr int throttled = 410100;
constexpr int throttled_formerly = 130101;
}  // namespace codes

std::string signed_url(const Robot& robot, Time now) {
    if (robot.secret.empty()) return robot.url;
    const auto timestamp = now.time_since_epoch().count();
    std::string url = fmt::format("{}&timestamp={}&sign=", robot.url, timestamp);
    for (const char digit : to_base64(hmac_sha256(robot.secret, fmt::format("{}\n{}", timestamp, robot.secret)))) {
        const bool is_plain = digit != '+' && digit != '/' && digit != '=';
        url += is_plain ? std::string(1, digit) : fmt::format("%{:02X}", static_cast<int>(digit));
    }
    return url;
}

/// An answer may quote the request.
std::string without_secrets(std::string text, const Robot& robot) {
    std::string token;
    if (RE2::PartialMatch(robot.url, "access_token=([^&]+)", &token)) {
        RE2::GlobalReplace(&text, RE2::QuoteMeta(token), "***");
    }
    RE2::GlobalReplace(&text, R"(sign=[^&\s]+)", "sign=***");
    return abbreviate(text, longest_answer);
}

/// The JSON of an answer with an `errcode`. Any other comes from something in between, and is not quoted.
std::string verdict_in(const HttpResponse& response) {
    const Json answer = Json::parse(response.body, nullptr, false);
    if (response.status == 200 && answer.contains("errcode") && answer["errcode"].is_number_integer()) {
        return response.body;
    }
    fail(Fault::Execution, "The DingTalk robot answered with the status {} and no errcode", response.status);
}

}  // namespace

bool post_to_robot(Command& command, const Robot& robot, const std::string& message) {
    if (robot.url.empty()) fail(Fault::Execution, "This node's settings have no dingtalk_url");
    const HttpRequest request{.method = "POST",
                              .url = signed_url(robot, command.now()),
                              .literal_prefix = robot.url,
                              .headers = {{"Content-Type", "application/json; charset=utf-8"}},
                              .body = message,
                              .timeout = timeout,
                              .follow_redirects = false};
    const Json answer =
        parse_json(command.call_outside("robot", [&outside = command.outside(), request](const std::string&) {
            return verdict_in(outside.http(request));
        }));
    const int code = answer["errcode"];
    if (code == codes::sent) return true;
    if (code == codes::throttled || code == codes::throttled_formerly) return false;
    const std::string failure =
        fmt::format("The DingTalk robot answered with the errcode {}: {}", code,
                    without_secrets(Value::of_json(answer.value("errmsg", Json())).to_string(), robot));
    if (code == codes::busy) throw Error(Fault::Execution, failure);
    throw FinalFailure(failure);
}

}  // namespace sluice::runtime

#include <re2/re2.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bpmn/value/text.h"
#include "runtime/log.h"
#include "runtime/notices/channel.h"
#include "runtime/notices/pacing.h"
#include "runtime/notices/robot.h"

namespace sluice::runtime {
namespace {

using namespace std::chrono_literals;

constexpr int most_people = 20;
/// At four bytes each, and with the mentions, this stays under the robot's 20,000 bytes.
constexpr std::size_t most_characters = 3500;
/// How long DingTalk shuts out a robot that has sent too much.
constexpr Duration penalty = 10min;

std::string lane_of(const std::string& /*user*/) { return "dingtalk"; }

/// Messages are written more slowly than they may be sent, so that a backlog builds up where it is digested.
store::Pace pace_of(const std::string& lane) { return {lane, 4, 5s}; }

/// At most 19 in any minute, where DingTalk allows 20. Repeated attempts count too.
store::Pace sending_pace() { return {"dingtalk-sending", 4, 4s}; }

/// DingTalk reads a mention out of the text.
std::string without_mentions(std::string text) {
    RE2::GlobalReplace(&text, "@", "＠");
    return text;
}

/// How the text addresses the person, who is added to `at` if DingTalk knows them.
std::string mention(const store::Contact& contact, Json& at) {
    static const RE2 user_id(R"([\w$:=+./-]{1,64})");
    static const RE2 mobile(R"(\+?\d[\d-]{4,20})");
    const bool has_id = RE2::FullMatch(contact.dingtalk, user_id) && to_lower(contact.dingtalk) != "all";
    if (!has_id && !RE2::FullMatch(contact.mobile, mobile)) return without_mentions(contact.name);
    const std::string& address = has_id ? contact.dingtalk : contact.mobile;
    at[has_id ? "atUserIds" : "atMobiles"].push_back(address);
    return "@" + address;
}

/// A message of the type `text`, which has no markup. People who are told the same share a paragraph.
Text compose(const std::vector<Letter>& letters) {
    struct Paragraph {
        std::string text, mentions;
    };
    if (letters.empty()) return std::nullopt;
    std::vector<Paragraph> paragraphs;
    Json at{{"isAtAll", false}};
    for (const Letter& letter : letters) {
        auto same = std::find_if(paragraphs.begin(), paragraphs.end(),
                                 [&](const Paragraph& each) { return each.text == letter.text; });
        if (same == paragraphs.end()) same = paragraphs.insert(same, Paragraph{letter.text, ""});
        same->mentions += mention(letter.contact, at) + " ";
    }
    std::string content;
    for (const auto& [text, mentions] : paragraphs) {
        content += mentions + "\n" + without_mentions(abbreviate(text, most_characters / paragraphs.size())) + "\n\n";
    }
    return to_text({{"msgtype", "text"}, {"text", {{"content", std::string(trim(content))}}}, {"at", at}});
}

void send(Command& command, const Job& job, const NoticeSettings& settings) {
    if (!await_turn(command, job, sending_pace())) return;
    Json message = parse_json(job.payload.value_or(""));
    message["msgUuid"] = job.correlation_id;
    if (!settings.robot.keyword.empty())
        message["text"]["content"].get_ref<std::string&>() += "\n" + settings.robot.keyword;
    if (post_to_robot(command, settings.robot, to_text(message))) return;

    log::warn("DingTalk has throttled the robot, so notices wait ten minutes. Does anything else post through it?");
    const Time until = command.now() + penalty;
    command.also(store::refuse_turns(pace_of(lane_of("")), until));
    command.also(store::refuse_turns(sending_pace(), until));
    put_off(command, job, until);
}

}  // namespace

const Channel dingtalk_channel{"dingtalk", most_people, lane_of, pace_of, compose, send};

}  // namespace sluice::runtime

#pragma once

#include <map>
#include <set>
#include <string>

#include "bpmn/schedule/zone.h"

namespace sluice::runtime {

/// A DingTalk custom robot. The URL holds its access token, so it is as secret as the secret.
struct Robot {
    std::string url, secret, keyword;
};

struct NoticeSettings {
    /// The events that each channel tells of. With none, it is off.
    std::set<std::string, std::less<>> mail_events, dingtalk_events;
    Robot robot;
    /// For people who have not chosen one.
    std::string language = "zh";
    bpmn::Zone zone;
    /// The operator's own, by language and then by name.
    std::map<std::string, std::map<std::string, std::string>> templates;
};

}  // namespace sluice::runtime

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/engine/command.h"
#include "runtime/notices/letters.h"

namespace sluice::runtime {

/// A way to reach people.
struct Channel {
    std::string_view name;
    /// How many people one message may address.
    int most_people;
    /// People with the same lane share messages.
    std::string (*lane_of)(const std::string& user);
    /// How often a message is written for the lane. What comes faster is digested.
    store::Pace (*pace_of)(const std::string& lane);
    /// The payload of the message's job, which holds no secret. Empty if there is nobody to send it to.
    Text (*compose)(const std::vector<Letter>& letters);
    /// Runs that job.
    void (*send)(Command& command, const Job& job, const NoticeSettings& settings);
};

extern const Channel mail_channel;
extern const Channel dingtalk_channel;

}  // namespace sluice::runtime

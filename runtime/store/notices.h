#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "runtime/state/rows.h"
#include "runtime/store/database.h"

/// The queue of notices, and rate limits. What is written outside a commit may safely be repeated.
namespace sluice::runtime::store {

struct QueuedNotice {
    std::string lane, recipient, event;
    /// A JSON object of texts.
    std::string fields;
    Id courier_id;
};
[[nodiscard]] Query add_notices(const std::vector<QueuedNotice>& notices);

struct Load {
    bool has_taken = false;
    bool has_waiting = false;
};
/// What is still in the courier's care.
[[nodiscard]] Load load_of(Database& database, const Id& courier);

/// Takes all that waits in the lane for the people who have waited longest, from whichever courier has it. Does nothing
/// for a courier that has taken some already.
void take_notices(Database& database, const std::string& lane, const Id& courier, int most_people, Time now);

struct TakenNotices {
    std::vector<QueuedNotice> shown;
    std::size_t count = 0;
};
/// By recipient. Events take turns among those shown, so that a flood of one does not hide another.
[[nodiscard]] std::map<std::string, TakenNotices> taken_notices(Database& database, const Id& courier, int most_shown);
[[nodiscard]] Query delete_taken_notices(const Id& courier);

/// Allows `burst` turns at once, and then one in each interval.
struct Pace {
    std::string name;
    int burst = 1;
    Duration interval{};
};
/// Empty if the turn is granted, or else when to ask again.
[[nodiscard]] MaybeTime ask_turn(Database& database, const Pace& pace, Time now);
[[nodiscard]] Query refuse_turns(const Pace& pace, Time until);

/// Each member is empty if it is not set.
struct Contact {
    std::string name, email, dingtalk, mobile, language;
};
/// Those of the users who have an account, by user.
[[nodiscard]] std::map<std::string, Contact> contacts_of(Database& database, const std::vector<std::string>& users);

}  // namespace sluice::runtime::store

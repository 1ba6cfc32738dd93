#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "runtime/engine/engine.h"
#include "runtime/state/roster.h"

namespace sluice::runtime {

/// What a company's directory says. What is not given stays as it is, and an empty text clears a field.
struct Sync {
    struct Person {
        std::array<Text, person_fields.size()> fields;
    };
    struct Team {
        std::array<Text, team_fields.size()> fields;
        std::optional<std::set<Id>> members;
    };

    std::optional<std::map<Id, Person>> users;
    std::optional<std::map<Id, Team>> groups;
    /// Whether to remove those that an earlier sync named and a given list lacks.
    bool remove_missing = false;
    bool dry_run = false;
};

struct SyncReport {
    struct Changes {
        std::vector<Id> created, updated, removed;
        /// Of those that the sync named.
        std::size_t unchanged = 0;
    };
    Changes users, groups;
};

/// Applies all of it in one commit, or nothing. Doing so twice changes nothing. Throws Fault::Invalid, naming the user
/// or group, for a bad value, an unknown manager or member, or managers who go round in a circle.
SyncReport synchronise(Engine& engine, Caller caller, const Sync& sync);

}  // namespace sluice::runtime

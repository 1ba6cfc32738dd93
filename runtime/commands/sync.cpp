#include "runtime/commands/sync.h"

#include <fmt/format.h>

#include <algorithm>

#include "bpmn/value/text.h"
#include "runtime/state/identity.h"
#include "runtime/store/roster.h"

namespace sluice::runtime {
namespace {

constexpr std::size_t longest_id = 64;
constexpr std::size_t longest_field = 255;

bool fits(const std::string& text, std::size_t longest) {
    return utf16_length(text) <= longest && printable(text) == text;
}

template <typename Given, typename Names>
void check_entries(const std::optional<std::map<Id, Given>>& entries, const Names& names, bool removes) {
    if (!entries) return;
    // More likely an export that failed than a company that has closed.
    if (removes && entries->empty()) fail(Fault::Invalid, "With removeMissing, a list cannot be empty. Leave it out.");
    for (const auto& [id, entry] : *entries) {
        if (id.empty() || !fits(id, longest_id)) {
            fail(Fault::Invalid, "Expected an id of 1 to {} characters without NUL, found {}", longest_id, quote(id));
        }
        for (std::size_t field = 0; field < names.size(); ++field) {
            if (fits(entry.fields[field].value_or(""), longest_field)) continue;
            fail(Fault::Invalid, "Expected at most {} characters without NUL for the {} of {}", longest_field,
                 names[field], quote(id));
        }
    }
}

void check(const Sync& sync) {
    check_entries(sync.users, person_fields, sync.remove_missing);
    check_entries(sync.groups, team_fields, sync.remove_missing);
    if (!sync.users) return;
    if (sync.users->contains(Id(first_user))) fail(Fault::Invalid, "The user '{}' cannot be synced.", first_user);
    for (const auto& [id, person] : *sync.users) {
        const std::string language = person.fields[language_field].value_or("");
        if (language.empty() || language == "zh" || language == "en") continue;
        fail(Fault::Invalid, "Expected zh or en for the language of {}, found {}", quote(id), quote(language));
    }
}

template <typename Entry, typename Given>
void merge(std::map<Id, Entry>& entries, const std::map<Id, Given>& given, bool removes) {
    if (removes)
        std::erase_if(entries, [&](const auto& each) { return each.second.synced && !given.contains(each.first); });
    for (const auto& [id, wanted] : given) {
        Entry& entry = entries[id];
        entry.synced = true;
        for (std::size_t field = 0; field < entry.fields.size(); ++field) {
            if (wanted.fields[field]) entry.fields[field] = *wanted.fields[field];
        }
    }
}

/// A user who leaves is no longer anyone's manager or in any group.
void forget_leavers(const Roster& before, Roster& after) {
    const auto has_left = [&](const Id& id) { return before.users.contains(id) && !after.users.contains(id); };
    for (auto& [id, person] : after.users) {
        if (has_left(person.fields[manager_field])) person.fields[manager_field].clear();
    }
    for (auto& [id, team] : after.groups) std::erase_if(team.members, has_left);
}

void require_user(const Roster& roster, const Id& user, std::string_view part, const Id& whose) {
    if (!roster.users.contains(user))
        fail(Fault::Invalid, "The {} {} of {} is no user.", part, quote(user), quote(whose));
}

/// Follows each chain of managers once.
void check_managers(const Roster& roster, const std::map<Id, Sync::Person>& given) {
    std::map<std::string_view, std::string_view> reached_from;
    for (const auto& [id, person] : given) {
        const Id manager = person.fields[manager_field].value_or("");
        if (!manager.empty()) require_user(roster, manager, "manager", id);
        auto at = roster.users.find(id);
        while (at != roster.users.end() && reached_from.emplace(at->first, id).second) {
            const auto next = roster.users.find(at->second.fields[manager_field]);
            const auto seen = next == roster.users.end() ? reached_from.end() : reached_from.find(next->first);
            if (seen != reached_from.end() && seen->second == id) {
                fail(Fault::Invalid, "The managers go round in a circle: {} reports to {}, who is below them.",
                     quote(at->first), quote(next->first));
            }
            at = next;
        }
    }
}

Roster synced(const Roster& before, const Sync& sync) {
    Roster after = before;
    if (sync.users) {
        merge(after.users, *sync.users, sync.remove_missing);
        forget_leavers(before, after);
        check_managers(after, *sync.users);
    }
    if (!sync.groups) return after;
    merge(after.groups, *sync.groups, sync.remove_missing);
    for (const auto& [id, team] : *sync.groups) {
        if (!team.members) continue;
        for (const Id& user : *team.members) require_user(after, user, "member", id);
        after.groups[id].members = *team.members;
    }
    return after;
}

template <typename Entry, typename Given>
SyncReport::Changes changes(const std::map<Id, Entry>& before, const std::map<Id, Entry>& after,
                            const std::optional<std::map<Id, Given>>& given) {
    SyncReport::Changes found;
    for (const auto& [id, entry] : after) {
        const auto old = before.find(id);
        if (old == before.end()) {
            found.created.push_back(id);
        } else if (old->second != entry) {
            found.updated.push_back(id);
        } else if (given && given->contains(id)) {
            ++found.unchanged;
        }
    }
    for (const auto& [id, entry] : before) {
        if (!after.contains(id)) found.removed.push_back(id);
    }
    return found;
}

}  // namespace

SyncReport synchronise(Engine& engine, Caller caller, const Sync& sync) {
    check(sync);
    return engine.run(std::move(caller), [&](Command& command) {
        const Roster before = store::read_roster(command.database());
        const Roster after = synced(before, sync);
        if (!sync.dry_run) {
            for (store::Query& statement : store::change_roster(before, after))
                command.change_catalogue(std::move(statement));
        }
        return SyncReport{changes(before.users, after.users, sync.users),
                          changes(before.groups, after.groups, sync.groups)};
    });
}

}  // namespace sluice::runtime

#include "runtime/store/roster.h"

#include <algorithm>
#include <span>

namespace sluice::runtime::store {
namespace {

/// Rows for one statement, which takes each column as an array.
class Rows {
public:
    explicit Rows(std::string_view sql) : sql_(sql) {}

    void add(std::initializer_list<std::string_view> row) {
        columns_.resize(row.size());
        auto column = columns_.begin();
        for (const std::string_view cell : row) (column++)->emplace_back(cell);
    }

    void append_to(std::vector<Query>& statements) const {
        if (columns_.empty()) return;
        Query& statement = statements.emplace_back(std::string(sql_));
        for (const std::vector<std::string>& column : columns_) statement.bind(column);
    }

private:
    std::string_view sql_;
    std::vector<std::vector<std::string>> columns_;
};

/// The entry with that id, or a blank one.
template <typename Entry>
const Entry& entry_of(const std::map<Id, Entry>& entries, const Id& id) {
    static const Entry blank;
    const auto found = entries.find(id);
    return found == entries.end() ? blank : found->second;
}

template <typename Entry>
void remove_missing(const std::map<Id, Entry>& before, const std::map<Id, Entry>& after, Rows removed,
                    std::vector<Query>& statements) {
    for (const auto& [id, entry] : before) {
        if (!after.contains(id)) removed.add({id});
    }
    removed.append_to(statements);
}

void change_users(const Roster& before, const Roster& after, std::vector<Query>& statements) {
    Rows users(R"(
        insert into act_id_user as u (id_, first_, last_, display_name_, email_, tenant_id_, is_synced_)
        select id, nullif(f, ''), nullif(l, ''), nullif(d, ''), nullif(e, ''), tenant, true
        from unnest($1, $2, $3, $4, $5, $6) given (id, f, l, d, e, tenant)
        on conflict (id_) do update
        set first_ = excluded.first_, last_ = excluded.last_, display_name_ = excluded.display_name_,
            email_ = excluded.email_, tenant_id_ = excluded.tenant_id_, is_synced_ = true, rev_ = u.rev_ + 1)");
    Rows set(R"(
        insert into act_id_info as i (id_, user_id_, type_, key_, value_)
        select gen_random_uuid(), id, 'userinfo', name, content from unnest($1, $2, $3) given (id, name, content)
        on conflict (user_id_, key_) do update set value_ = excluded.value_, rev_ = i.rev_ + 1)");
    Rows cleared("delete from act_id_info using unnest($1, $2) given (id, name) where user_id_ = id and key_ = name");
    for (const auto& [id, person] : after.users) {
        const Roster::Person& old = entry_of(before.users, id);
        const auto& fields = person.fields;
        if (person.synced != old.synced ||
            !std::equal(fields.begin(), fields.begin() + first_info_field, old.fields.begin())) {
            users.add({id, fields[0], fields[1], fields[2], fields[3], fields[4]});
        }
        for (std::size_t field = first_info_field; field < fields.size(); ++field) {
            if (fields[field] == old.fields[field]) continue;
            fields[field].empty() ? cleared.add({id, person_fields[field]})
                                  : set.add({id, person_fields[field], fields[field]});
        }
    }
    for (const Rows* rows : {&users, &set, &cleared}) rows->append_to(statements);
}

void change_groups(const Roster& before, const Roster& after, std::vector<Query>& statements) {
    Rows groups(R"(
        insert into act_id_group as g (id_, name_, type_, is_synced_)
        select id, nullif(name, ''), nullif(kind, ''), true from unnest($1, $2, $3) given (id, name, kind)
        on conflict (id_) do update
        set name_ = excluded.name_, type_ = excluded.type_, is_synced_ = true, rev_ = g.rev_ + 1)");
    Rows joined("insert into act_id_membership select * from unnest($1, $2) on conflict do nothing");
    Rows left(
        "delete from act_id_membership using unnest($1, $2) given (person, team)"
        " where user_id_ = person and group_id_ = team");
    for (const auto& [id, team] : after.groups) {
        const Roster::Team& old = entry_of(before.groups, id);
        if (team.synced != old.synced || team.fields != old.fields) groups.add({id, team.fields[0], team.fields[1]});
        for (const Id& user : team.members) {
            if (!old.members.contains(user)) joined.add({user, id});
        }
        for (const Id& user : old.members) {
            if (!team.members.contains(user)) left.add({user, id});
        }
    }
    for (const Rows* rows : {&groups, &joined, &left}) rows->append_to(statements);
}

/// Each row is an id, whether it was synced, and its first fields.
template <typename Entry>
void read_entries(const Result& rows, std::map<Id, Entry>& entries) {
    for (int row = 0; row < rows.size(); ++row) {
        Entry& entry = entries[rows.at(row).text()];
        entry.synced = rows.at(row, 1).as<bool>();
        for (int column = 2; column < rows.width(); ++column) entry.fields.at(column - 2) = rows.at(row, column).text();
    }
}

}  // namespace

Roster read_roster(Database& database) {
    const std::span keys = std::span(person_fields).subspan(first_info_field);
    const std::array queries{
        Query("select id_, is_synced_, first_, last_, display_name_, email_, tenant_id_ from act_id_user"),
        Query("select id_, is_synced_, name_, type_ from act_id_group"),
        Query("select user_id_, array_position($1, key_::text), value_ from act_id_info where key_ = any($1)",
              std::vector<std::string>(keys.begin(), keys.end())),
        Query("select group_id_, user_id_ from act_id_membership")};
    const std::vector<Result> results = database.searches.run_together(queries);
    const Result& info = results[2];
    const Result& members = results[3];

    Roster roster;
    read_entries(results[0], roster.users);
    read_entries(results[1], roster.groups);
    for (int row = 0; row < info.size(); ++row) {
        const std::size_t field = first_info_field + info.at(row, 1).number() - 1;
        roster.users[info.at(row).text()].fields.at(field) = info.at(row, 2).text();
    }
    for (int row = 0; row < members.size(); ++row) {
        roster.groups[members.at(row).text()].members.insert(members.at(row, 1).text());
    }
    return roster;
}

std::vector<Query> change_roster(const Roster& before, const Roster& after) {
    std::vector<Query> statements;
    remove_missing(before.users, after.users,
                   Rows("with gone as (delete from act_id_user where id_ = any($1) returning picture_id_)"
                        " delete from act_id_bytearray where id_ = any(array(select picture_id_ from gone))"),
                   statements);
    remove_missing(before.groups, after.groups, Rows("delete from act_id_group where id_ = any($1)"), statements);
    change_users(before, after, statements);
    change_groups(before, after, statements);
    return statements;
}

}  // namespace sluice::runtime::store

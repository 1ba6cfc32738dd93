#include "runtime/store/people.h"

namespace sluice::runtime::store {

std::vector<std::string> members_of(Database& database, const std::string& group, const std::string& tenant) {
    return database.by_key
        .run(
            Query("select user_id_ from act_id_membership where group_id_ = $1"
                  " and (select coalesce(tenant_id_, '') from act_id_user where id_ = user_id_) in ('', $2) order by 1",
                  group, tenant))
        .texts();
}

std::map<std::string, std::string> managers_of(Database& database, const std::vector<std::string>& users) {
    const Result result = database.by_key.run(
        Query("select user_id_, value_ from act_id_info where user_id_ = any($1) and key_ = $2 and value_ <> ''", users,
              manager_key));
    std::map<std::string, std::string> managers;
    for (int row = 0; row < result.size(); ++row) managers.emplace(result.at(row).text(), result.at(row, 1).text());
    return managers;
}

std::map<std::string, Text> people_named(Database& database, const std::vector<std::string>& ids,
                                         const std::string& text, int limit, const Text& tenant) {
    const Result result = database.searches.run(Query(R"(
        with people as not materialized (
            select id_, coalesce(nullif(display_name_, ''), nullif(concat_ws(' ', first_, last_), '')) as name
            from act_id_user where $4 is null or coalesce(tenant_id_, '') = $4)
        select * from people where id_ = any($1)
        union all
        (select * from people where $2 <> '' and strpos(lower(concat_ws(' ', id_ collate "default", name)), lower($2)) > 0
         order by id_ <> $2, id_ limit $3))",
                                                      ids, text, limit, tenant));
    std::map<std::string, Text> people;
    for (int row = 0; row < result.size(); ++row) people.emplace(result.at(row).text(), result.at(row, 1).as<Text>());
    return people;
}

std::map<std::string, Absence> absences(Database& database) {
    const Result result =
        database.searches.run(Query("select user_id, deputy_id, start_time, end_time from sluice_absence"));
    std::map<std::string, Absence> all;
    for (int row = 0; row < result.size(); ++row) {
        all.emplace(result.at(row).text(),
                    Absence{result.at(row, 1).text(), result.at(row, 2).as<Time>(), result.at(row, 3).as<Time>()});
    }
    return all;
}

Query store_absence(const std::string& user, const Absence& absence) {
    return Query(
        "insert into sluice_absence values ($1, $2, $3, $4)"
        " on conflict (user_id) do update set deputy_id = $2, start_time = $3, end_time = $4",
        user, absence.deputy, absence.start, absence.end);
}

Query delete_absence(const std::string& user) { return Query("delete from sluice_absence where user_id = $1", user); }

}  // namespace sluice::runtime::store

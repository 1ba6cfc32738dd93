#include "runtime/store/sessions.h"

namespace sluice::runtime::store {
namespace {

constexpr std::string_view add_sql = R"(
    with dropped as (
        delete from sluice_session where id_ in (
            select id_ from sluice_session
            where expires_ <= $5
               or id_ in (select id_ from sluice_session where user_id_ = $2 order by expires_ desc offset $6::int - 1)
            for update skip locked))
    insert into sluice_session values ($1, $2, $3, $4) on conflict do nothing)";

}  // namespace

void add_session(Database& database, const Session& session, Time now, int most_per_user) {
    database.searches.run(Query(std::string(add_sql), session.id, session.user, Bytes{session.proof}, session.expiry,
                                now, most_per_user));
}

std::optional<Session> find_session(Database& database, const Id& id, Time now) {
    const Result found = database.by_key.run(
        Query("select user_id_, proof_, expires_ from sluice_session where id_ = $1 and expires_ > $2", id, now));
    if (found.empty()) return std::nullopt;
    return Session{id, found.at(0, 0).text(), found.at(0, 1).text(), found.at(0, 2).as<Time>()};
}

void delete_session(Database& database, const Id& id) {
    database.by_key.run(Query("delete from sluice_session where id_ = $1", id));
}

std::string change_mark(Database& database) {
    // A snapshot lists the transactions that have ended. As a digest, it does not tell how many there were.
    return digest(database.by_key.run(Query("select pg_current_snapshot()::text")).at(0).text());
}

}  // namespace sluice::runtime::store

#include "runtime/store/notices.h"

#include <array>

namespace sluice::runtime::store {
namespace {

/// After this long, the courier that took a notice counts as lost.
constexpr std::chrono::hours longest_care{1};

constexpr std::string_view take_sql = R"(
    update sluice_notice set courier_id = $2, taken_time = $3 where id = any(array(
        select id from sluice_notice where {0} and recipient = any(array(
            select recipient from sluice_notice where {0} group by recipient order by min(id) limit $5))
        and not exists (select from sluice_notice where courier_id = $2 and taken_time is not null)
        for update skip locked)))";

constexpr const char* taken_sql = R"(
    select recipient, event, fields, total from (
        select *, row_number() over (partition by recipient order by of_its_event, id) as place
        from (
            select *, count(*) over (partition by recipient) as total,
                   row_number() over (partition by recipient, event order by id) as of_its_event
            from sluice_notice where courier_id = $1 and taken_time is not null
        ) taken
    ) placed where place <= $2 order by id)";

constexpr const char* turn_sql = R"(
    insert into sluice_pace as p values ($1, $2 + $3 * interval '1 millisecond') on conflict (name) do update
    set booked_until = greatest(p.booked_until, $2) + $3 * interval '1 millisecond' where p.booked_until <= $4
    returning name)";

constexpr const char* contacts_sql = R"(
    select id_, coalesce(nullif(display_name_, ''), trim(concat_ws(' ', first_, last_))), trim(email_),
           (select trim(value_) from act_id_info where user_id_ = u.id_ and key_ = 'dingtalk'),
           (select trim(value_) from act_id_info where user_id_ = u.id_ and key_ = 'mobile'),
           (select trim(value_) from act_id_info where user_id_ = u.id_ and key_ = 'language')
    from act_id_user u where id_ = any($1))";

/// How far ahead turns may be booked.
Duration credit_of(const Pace& pace) { return (pace.burst - 1) * pace.interval; }

}  // namespace

Query add_notices(const std::vector<QueuedNotice>& notices) {
    Query query(
        "insert into sluice_notice (lane, recipient, event, fields, courier_id)"
        " select * from unnest($1, $2, $3, $4, $5)");
    for (const auto column : {&QueuedNotice::lane, &QueuedNotice::recipient, &QueuedNotice::event,
                              &QueuedNotice::fields, &QueuedNotice::courier_id}) {
        std::vector<std::string> values;
        values.reserve(notices.size());
        for (const QueuedNotice& notice : notices) values.push_back(notice.*column);
        query.bind(values);
    }
    return query;
}

Load load_of(Database& database, const Id& courier) {
    const Result result = database.by_key.run(Query(
        "select bool_or(taken_time is not null), bool_or(taken_time is null) from sluice_notice where courier_id = $1",
        courier));
    return {result.at(0).as<bool>(), result.at(0, 1).as<bool>()};
}

void take_notices(Database& database, const std::string& lane, const Id& courier, int most_people, Time now) {
    database.by_key.run(Query(fmt::format(take_sql, "lane = $1 and (taken_time is null or taken_time < $4)"), lane,
                              courier, now, Time(now - longest_care), most_people));
}

std::map<std::string, TakenNotices> taken_notices(Database& database, const Id& courier, int most_shown) {
    const Result result = database.by_key.run(Query(taken_sql, courier, most_shown));
    std::map<std::string, TakenNotices> by_recipient;
    for (int row = 0; row < result.size(); ++row) {
        TakenNotices& taken = by_recipient[result.at(row).text()];
        taken.shown.push_back({.event = result.at(row, 1).text(), .fields = result.at(row, 2).text()});
        taken.count = static_cast<std::size_t>(result.at(row, 3).number());
    }
    return by_recipient;
}

Query delete_taken_notices(const Id& courier) {
    return Query("delete from sluice_notice where courier_id = $1 and taken_time is not null", courier);
}

MaybeTime ask_turn(Database& database, const Pace& pace, Time now) {
    const std::vector<Result> results = database.by_key.run_together(
        std::array{Query(turn_sql, pace.name, now, std::int64_t{pace.interval.count()}, now + credit_of(pace)),
                   Query("select booked_until from sluice_pace where name = $1", pace.name)});
    return results[0].empty() ? MaybeTime(results[1].at(0).as<Time>() - credit_of(pace)) : std::nullopt;
}

Query refuse_turns(const Pace& pace, Time until) {
    return Query("update sluice_pace set booked_until = greatest(booked_until, $2) where name = $1", pace.name,
                 until + credit_of(pace));
}

std::map<std::string, Contact> contacts_of(Database& database, const std::vector<std::string>& users) {
    const Result result = database.by_key.run(Query(contacts_sql, users));
    std::map<std::string, Contact> contacts;
    for (int row = 0; row < result.size(); ++row) {
        const auto text = [&](int column) { return result.at(row, column).text(); };
        contacts[text(0)] = {text(1), text(2), text(3), text(4), text(5)};
    }
    return contacts;
}

}  // namespace sluice::runtime::store

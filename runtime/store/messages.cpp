#include "runtime/store/messages.h"

#include <tuple>

namespace sluice::runtime::store {
namespace {

/// Follows `select`, and takes the name, the tenant and the key. A wait with no activity ends a suspension.
constexpr std::string_view waiting_instances = R"(
    from act_ru_execution e where e.business_key_ = {2} and exists (
        select from act_ru_event_subscr s where coalesce(s.proc_inst_id_, s.proc_def_id_) = e.id_
        and s.event_type_ = 'message' and s.event_name_ = {0} and s.tenant_id_ = {1}
        and (e.suspension_state_ = 2) = (s.activity_id_ = '')))";

}  // namespace

bool Mailbox::operator<(const Mailbox& other) const {
    return std::tie(name, tenant, key) < std::tie(other.name, other.tenant, other.key);
}

Query add_message(const Message& message) {
    const Mailbox& mailbox = message.mailbox;
    return Query(
        "insert into sluice_message (id_, name_, tenant_id_, correlation_key_, match_, variables_, expires_)"
        " values ($1, $2, $3, $4, $5, $6, $7)",
        message.id, mailbox.name, mailbox.tenant, mailbox.key, message.match, message.variables, message.expires);
}

Query take_message(const Id& id) {
    return Query(
        "with taken as (delete from sluice_message where id_ = $1 returning id_)"
        " select sluice_stale('roots') where not exists (select from taken)",
        id);
}

void record_failure(Database& database, const Message& message) {
    database.by_key.run(
        Query("update sluice_message set failures_ = $2, failure_ = $3, retry_time_ = $4 where id_ = $1", message.id,
              message.failures, message.failure, message.retry_time));
}

void forget_messages(Database& database, Time expired_before) {
    database.by_key.run(
        Query("delete from sluice_message where id_ = any(array(select id_ from sluice_message where expires_ < $1"
              " order by expires_ limit 5000 for update skip locked))",
              expired_before));
}

std::vector<Message> messages_in(Database& database, const Mailbox& mailbox, Time expiring_after) {
    const Result rows = database.by_key.run(
        Query("select id_, match_, expires_, failures_, failure_, retry_time_ from sluice_message"
              " where name_ = $1 and tenant_id_ = $2 and correlation_key_ = $3 and expires_ > $4 order by position_",
              mailbox.name, mailbox.tenant, mailbox.key, expiring_after));
    std::vector<Message> messages;
    messages.reserve(rows.size());
    for (int row = 0; row < rows.size(); ++row) {
        messages.push_back({.id = rows.at(row, 0).text(),
                            .mailbox = mailbox,
                            .match = rows.at(row, 1).text(),
                            .expires = rows.at(row, 2).as<Time>(),
                            .failures = rows.at(row, 3).as<int>(),
                            .failure = rows.at(row, 4).as<Text>(),
                            .retry_time = rows.at(row, 5).as<MaybeTime>()});
    }
    return messages;
}

Text variables_of_message(Database& database, const Id& id) {
    const Result found = database.by_key.run(Query("select variables_ from sluice_message where id_ = $1", id));
    return found.empty() ? Text() : found.at(0).text();
}

std::vector<Id> roots_awaiting(Database& database, const Mailbox& mailbox) {
    const std::string sql = "select distinct root_proc_inst_id_" + fmt::format(waiting_instances, "$1", "$2", "$3");
    return database.by_key.run(Query(sql + " order by 1", mailbox.name, mailbox.tenant, mailbox.key)).texts();
}

bool has_messages(Database& database) {
    return !database.by_key.run(Query("select min(expires_) from sluice_message")).at(0).is_null();
}

std::vector<Mailbox> awaited_mailboxes(Database& database, Time now) {
    const std::string sql = fmt::format(
        "select distinct name_, tenant_id_, correlation_key_ from sluice_message m"
        " where (retry_time_ is null or retry_time_ <= $1) and exists (select {})",
        fmt::format(waiting_instances, "m.name_", "m.tenant_id_", "m.correlation_key_"));
    const Result rows = database.searches.run(Query(sql, now));
    std::vector<Mailbox> mailboxes;
    mailboxes.reserve(rows.size());
    for (int row = 0; row < rows.size(); ++row) {
        mailboxes.push_back({rows.at(row, 0).text(), rows.at(row, 1).text(), rows.at(row, 2).text()});
    }
    return mailboxes;
}

}  // namespace sluice::runtime::store

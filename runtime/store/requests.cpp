#include "runtime/store/requests.h"

namespace sluice::runtime::store {
namespace {

constexpr std::string_view add_sql = R"(
    with added as (
        insert into sluice_request as t values ($1, $2, $3, $4)
        on conflict (id_) do update set fingerprint_ = $2, answer_ = $3, expires_ = $4 where t.expires_ <= $5
        returning id_)
    select sluice_stale('roots') where not exists (select from added))";

constexpr std::string_view forget_sql = R"(
    delete from sluice_request where id_ = any(array(
        select id_ from sluice_request where expires_ <= $1 order by expires_ limit 50000 for update skip locked)))";

std::optional<Bytes> answer_of(const StoredRequest& request) {
    return request.answer ? std::optional(Bytes{*request.answer}) : std::nullopt;
}

}  // namespace

std::optional<StoredRequest> find_request(Database& database, const Id& id, Time now) {
    const Result found = database.by_key.run(
        Query("select fingerprint_, answer_, expires_ from sluice_request where id_ = $1 and expires_ > $2", id, now));
    if (found.empty()) return std::nullopt;
    return StoredRequest{id, found.at(0, 0).text(), found.at(0, 1).as<std::optional<std::string>>(),
                         found.at(0, 2).as<Time>()};
}

Query add_request(const StoredRequest& request, Time now) {
    return Query(std::string(add_sql), request.id, request.fingerprint, answer_of(request), request.expires, now);
}

void store_answer(Database& database, const StoredRequest& request) {
    database.by_key.run(Query("update sluice_request set answer_ = $2 where id_ = $1", request.id, answer_of(request)));
}

void forget_expired_requests(Database& database, Time now) { database.by_key.run(Query(std::string(forget_sql), now)); }

bool RequestLocks::try_lock(const Id& id) {
    const std::lock_guard lock(mutex_);
    if (held_.contains(id) || !call("pg_try_advisory_lock", id)) return false;
    held_.insert(id);
    return true;
}

void RequestLocks::unlock(const Id& id) noexcept {
    const std::lock_guard lock(mutex_);
    held_.erase(id);
    try {
        call("pg_advisory_unlock", id);
    } catch (const std::exception&) {
        connection_.reset();  // That frees the lock too.
    }
}

bool RequestLocks::call(std::string_view function, const Id& id) {
    const Query query(fmt::format("select {}(hashtextextended($1, 0))", function), id);
    try {
        if (connection_) return connection_->run(query).at(0).as<bool>();
    } catch (const ConnectionLost&) {
        connection_.reset();  // It may have broken while it was idle.
    }
    return connection_.emplace(url_, Planning::ByKey).run(query).at(0).as<bool>();
}

}  // namespace sluice::runtime::store

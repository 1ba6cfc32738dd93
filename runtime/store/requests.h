#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "runtime/ids.h"
#include "runtime/store/database.h"

/// The requests that came with an idempotency key.
namespace sluice::runtime::store {

struct StoredRequest {
    Id id;
    std::string fingerprint;
    std::optional<std::string> answer;
    Time expires;
};

/// Empty also if it has expired.
[[nodiscard]] std::optional<StoredRequest> find_request(Database& database, const Id& id, Time now);
/// Makes its command run again if the id is taken by a request that has not expired.
[[nodiscard]] Query add_request(const StoredRequest& request, Time now);
void store_answer(Database& database, const StoredRequest& request);
void forget_expired_requests(Database& database, Time now);

/// Which requests are being served, by any node. A lock goes with the node that holds it, so a crash delays nobody.
/// Safe to use from many threads.
class RequestLocks {
public:
    explicit RequestLocks(std::string url) : url_(std::move(url)) {}

    [[nodiscard]] bool try_lock(const Id& id);
    void unlock(const Id& id) noexcept;

private:
    bool call(std::string_view function, const Id& id);

    const std::string url_;
    std::mutex mutex_;
    /// One session holds all of this node's locks, and would be granted each of them again.
    std::set<Id> held_;
    std::optional<Connection> connection_;
};

}  // namespace sluice::runtime::store

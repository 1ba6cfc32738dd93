#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "runtime/store/postgres/connection.h"

namespace sluice::runtime::store {

/// Has `action` called once, before this thread next uses any pool. An empty one withdraws it. With this, a thread that
/// puts a commit off still reads what it wrote.
void before_next_query(std::function<void()> action);

/// Connections for reads, and for writes that may safely be repeated: a call that meets a broken connection is made
/// once more on a new one. Opens them as needed, up to a limit. Safe to use from many threads.
class Pool {
public:
    Pool(std::string url, Planning planning, std::size_t limit);

    Result run(const Query& query);
    std::vector<Result> run_together(std::span<const Query> queries);

private:
    class Loan;

    std::string url_;
    Planning planning_;
    std::mutex mutex_;
    std::condition_variable returned_;
    std::vector<std::unique_ptr<Connection>> idle_;
    std::size_t available_;
};

}  // namespace sluice::runtime::store

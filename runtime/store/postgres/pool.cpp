#include "runtime/store/postgres/pool.h"

#include <utility>

namespace sluice::runtime::store {
namespace {

thread_local std::function<void()> put_off;

}  // namespace

void before_next_query(std::function<void()> action) { put_off = std::move(action); }

/// The right to one connection, which may still have to be opened.
class Pool::Loan {
public:
    explicit Loan(Pool& pool) : pool_(pool) {
        std::unique_lock lock(pool.mutex_);
        pool.returned_.wait(lock, [&] { return pool.available_ > 0; });
        --pool.available_;
        if (!pool.idle_.empty()) {
            connection = std::move(pool.idle_.back());
            pool.idle_.pop_back();
        }
    }

    ~Loan() {
        {
            const std::lock_guard lock(pool_.mutex_);
            if (connection && connection->usable()) pool_.idle_.push_back(std::move(connection));
            ++pool_.available_;
        }
        pool_.returned_.notify_one();
    }

    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;

    std::unique_ptr<Connection> connection;

private:
    Pool& pool_;
};

Pool::Pool(std::string url, Planning planning, std::size_t limit)
    : url_(std::move(url)), planning_(planning), available_(limit) {}

Result Pool::run(const Query& query) { return std::move(run_together({&query, 1}).front()); }

std::vector<Result> Pool::run_together(std::span<const Query> queries) {
    if (put_off) std::exchange(put_off, {})();
    Loan loan(*this);
    if (loan.connection) {
        try {
            return loan.connection->run_together(queries);
        } catch (const ConnectionLost&) {
            loan.connection.reset();  // It may have broken while it was idle.
        }
    }
    loan.connection = std::make_unique<Connection>(url_, planning_);
    return loan.connection->run_together(queries);
}

}  // namespace sluice::runtime::store

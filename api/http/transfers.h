#pragma once

#include <atomic>
#include <cstddef>

namespace sluice::api {

/// Counts the uploads and downloads in progress. Each holds a thread for as long as its client likes, so they get only
/// a share of the threads. Safe to use from many threads.
class Transfers {
public:
    /// A place among the transfers, unless it converts to false.
    class Ticket {
    public:
        explicit Ticket(Transfers& transfers)
            : transfers_(transfers), granted_(++transfers.count_ <= transfers.limit) {}
        ~Ticket() { --transfers_.count_; }
        Ticket(const Ticket&) = delete;
        Ticket& operator=(const Ticket&) = delete;

        explicit operator bool() const { return granted_; }

    private:
        Transfers& transfers_;
        bool granted_;
    };

    Transfers(std::size_t most, const std::atomic<bool>& server_stopping) : limit(most), stopping(server_stopping) {}

    const std::size_t limit;
    /// A server that stops does not wait for its transfers.
    const std::atomic<bool>& stopping;

private:
    std::atomic<std::size_t> count_ = 0;
};

}  // namespace sluice::api

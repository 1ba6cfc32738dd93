#include "api/http/pool.h"

#include <algorithm>
#include <system_error>
#include <utility>

namespace sluice::api {

void Pool::start() {
    const std::lock_guard lock(mutex_);
    threads_.emplace_back(work_);
}

void Pool::join() {
    {
        const std::lock_guard lock(mutex_);
        joining_ = true;  // From here on no other thread touches `threads_` or `retired_`.
    }
    for (std::thread& thread : threads_) thread.join();
    threads_.clear();
    if (retired_.joinable()) retired_.join();
}

Pool::Admission Pool::admit(Connection& connection) {
    const std::lock_guard lock(mutex_);
    if (serving_ >= limits_.threads) {
        if (queue_.size() >= limits_.waiting) return Admission::Full;
        queue_.push_back(&connection);
        return Admission::Queued;
    }
    ++serving_;
    try {
        if (!joining_ && threads_.size() <= serving_) threads_.emplace_back(work_);
    } catch (const std::system_error&) {
        // The system allows no more threads, so new requests wait in epoll until one is free.
        return Admission::Serve;
    }
    return Admission::Serve;
}

Connection* Pool::next() {
    const std::lock_guard lock(mutex_);
    if (queue_.empty()) {
        --serving_;
        return nullptr;
    }
    Connection* connection = queue_.front();
    queue_.pop_front();
    return connection;
}

bool Pool::retire() {
    std::thread previous;
    {
        const std::lock_guard lock(mutex_);
        if (joining_ || threads_.size() <= serving_ + 1) return false;
        const auto self = std::find_if(threads_.begin(), threads_.end(), [](const std::thread& thread) {
            return thread.get_id() == std::this_thread::get_id();
        });
        previous = std::exchange(retired_, std::move(*self));
        threads_.erase(self);
    }
    if (previous.joinable()) previous.join();
    return true;
}

}  // namespace sluice::api

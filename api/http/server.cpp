#include "api/http/server.h"

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/timerfd.h>

#include <algorithm>
#include <cerrno>
#include <mutex>
#include <system_error>
#include <unordered_map>

#include "api/http/codec.h"
#include "api/http/connection.h"
#include "api/http/listener.h"
#include "api/http/pool.h"
#include "api/http/refusal.h"

namespace sluice::api {
namespace {

using std::chrono::milliseconds;

/// A thread with nothing to do for this long ends. epoll wakes the thread that waited last, so spare ones stay idle.
constexpr milliseconds thread_idle = std::chrono::seconds(10);
constexpr milliseconds shortest_tick(10);
constexpr milliseconds longest_tick(500);

/// Each event goes to one thread, which then has its source to itself until it arms it again.
constexpr std::uint32_t once = EPOLLIN | EPOLLONESHOT;

UniqueFd checked(int descriptor) {
    if (descriptor < 0) throw std::system_error(errno, std::generic_category(), "Cannot start the HTTP server");
    return UniqueFd(descriptor);
}

}  // namespace

/// Every thread waits on the one epoll set and serves what it gets, so a request never passes from thread to thread.
class Server::Impl {
public:
    Impl(const std::string& host, int port, ServerLimits limits)
        : limits_(limits), listener_(listen_on(host, port)), port_(port_of(listener_)) {}

    [[nodiscard]] int port() const { return port_; }

    void start(Handler handler) {
        handler_ = std::move(handler);
        watch(EPOLL_CTL_ADD, listener_.get(), &listener_, once);
        watch(EPOLL_CTL_ADD, ticker_.get(), &ticker_, EPOLLIN | EPOLLET);
        watch(EPOLL_CTL_ADD, stopper_.get(), &stopper_, EPOLLIN);

        const std::chrono::nanoseconds tick =
            std::clamp(std::min(limits_.stall, limits_.idle) / 4, shortest_tick, longest_tick);
        const timespec interval{.tv_sec = 0, .tv_nsec = tick.count()};
        const itimerspec schedule{.it_interval = interval, .it_value = interval};
        ::timerfd_settime(ticker_.get(), 0, &schedule, nullptr);
        pool_.start();
    }

    void stop() {
        const std::lock_guard lock(stop_mutex_);
        if (stopping_.exchange(true)) return;
        ::shutdown(listener_.get(), SHUT_RDWR);
        ::eventfd_write(stopper_.get(), 1);  // Never read, so it wakes every thread.
        pool_.join();
        connections_.clear();
        listener_ = UniqueFd();
    }

private:
    bool watch(int operation, int descriptor, void* source, std::uint32_t events) {
        epoll_event event{.events = events, .data = {.ptr = source}};
        return ::epoll_ctl(epoll_.get(), operation, descriptor, &event) == 0;
    }

    void work() {
        Codec codec(handler_, limits_, transfers_);
        const int patience = static_cast<int>(std::min(thread_idle, limits_.idle).count());
        while (!stopping_) {
            epoll_event event{};
            if (::epoll_wait(epoll_.get(), &event, 1, patience) != 1) {
                if (pool_.retire()) return;
            } else if (event.data.ptr == &listener_) {
                accept_all();
            } else if (event.data.ptr == &ticker_) {
                tick();
            } else if (event.data.ptr != &stopper_) {
                attend(*static_cast<Connection*>(event.data.ptr), codec);
            }
        }
    }

    void accept_all() {
        while (UniqueFd socket{::accept4(listener_.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC)}) {
            auto owned = std::make_unique<Connection>(std::move(socket), limits_);
            Connection& connection = *owned;
            {
                const std::lock_guard lock(connections_mutex_);
                connections_.emplace(&connection, std::move(owned));
            }
            park(connection, EPOLL_CTL_ADD);
        }
        // Out of descriptors, say. Trying again at once would spin, so clients wait in the backlog for the next tick.
        if (errno == EAGAIN) watch(EPOLL_CTL_MOD, listener_.get(), &listener_, once);
    }

    void tick() {
        eventfd_t ticks = 0;
        ::eventfd_read(ticker_.get(), &ticks);
        watch(EPOLL_CTL_MOD, listener_.get(), &listener_, once);

        const auto now = Connection::Clock::now();
        const std::lock_guard lock(connections_mutex_);
        for (const auto& entry : connections_) entry.second->expire(now);
    }

    void attend(Connection& connection, Codec& codec) {
        if (!connection.wake() || !connection.receive()) return close(connection);
        if (!connection.has_head()) return park(connection);

        switch (pool_.admit(connection)) {
            case Pool::Admission::Serve:
                for (Connection* next = &connection; next != nullptr; next = pool_.next()) serve(*next, codec);
                break;
            case Pool::Admission::Queued: break;
            case Pool::Admission::Full:
                connection.finish(Refusal::busy(limits_.waiting).response());
                park(connection);
                break;
        }
    }

    void serve(Connection& connection, Codec& codec) {
        do {
            codec.answer(connection);
        } while (!stopping_ && connection.has_head());
        park(connection);
    }

    /// Another thread may have the connection before this returns.
    void park(Connection& connection, int operation = EPOLL_CTL_MOD) {
        const int socket = connection.socket();
        connection.park();
        if (!watch(operation, socket, &connection, once)) close(connection);
    }

    void close(Connection& connection) {
        const std::lock_guard lock(connections_mutex_);
        connections_.erase(&connection);
    }

    const ServerLimits limits_;
    UniqueFd listener_;
    const int port_;
    UniqueFd epoll_ = checked(::epoll_create1(EPOLL_CLOEXEC));
    UniqueFd ticker_ = checked(::timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC));
    UniqueFd stopper_ = checked(::eventfd(0, EFD_CLOEXEC));
    Handler handler_;
    std::mutex stop_mutex_;
    std::atomic<bool> stopping_ = false;
    Transfers transfers_{limits_.transfers, stopping_};
    std::mutex connections_mutex_;
    std::unordered_map<const Connection*, std::unique_ptr<Connection>> connections_;
    Pool pool_{limits_, [this] { work(); }};
};

Server::Server(const std::string& host, int port, ServerLimits limits)
    : impl_(std::make_unique<Impl>(host, port, limits)) {}

Server::~Server() { stop(); }

int Server::port() const { return impl_->port(); }

void Server::start(Handler handler) { impl_->start(std::move(handler)); }

void Server::stop() { impl_->stop(); }

}  // namespace sluice::api

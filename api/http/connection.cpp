#include "api/http/connection.h"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>

#include "api/http/refusal.h"

namespace sluice::api {
namespace {

constexpr std::size_t receive_bytes = 64UL << 10;
/// An idle connection keeps a buffer of up to this size.
constexpr std::size_t kept_bytes = 4UL << 10;

bool should_retry() { return errno == EAGAIN || errno == EINTR; }

}  // namespace

void Connection::park() {
    const Clock::time_point now = Clock::now();
    if (has_input() || finished_) {
        if (!unfinished_since_) unfinished_since_ = now;
        deadline_ = *unfinished_since_ + limits_.stall;
        return;
    }
    if (input_.capacity() > kept_bytes) {
        std::string().swap(input_);
        taken_ = 0;
    }
    deadline_ = now + limits_.idle;
}

bool Connection::wake() { return deadline_.exchange(held) != expired; }

void Connection::expire(Clock::time_point now) {
    Clock::time_point deadline = deadline_;
    if (deadline <= now && deadline_.compare_exchange_strong(deadline, expired)) ::shutdown(socket(), SHUT_RDWR);
}

bool Connection::receive() {
    std::array<char, receive_bytes> buffer;  // NOLINT(*-member-init): clearing it would cost more than the request.
    const ssize_t size = ::recv(socket(), buffer.data(), buffer.size(), 0);
    if (size <= 0) return size < 0 && should_retry();
    if (finished_) return true;
    input_.erase(0, std::exchange(taken_, 0));
    input_.append(buffer.data(), static_cast<std::size_t>(size));
    return true;
}

bool Connection::has_head() {
    if (finished_) return false;
    // Some clients send a line break after a body.
    while (searched_ == 0 && has_input() && (input_[taken_] == '\r' || input_[taken_] == '\n')) ++taken_;

    const std::string_view input = std::string_view(input_).substr(taken_);
    while (!head_complete_ && searched_ < input.size()) {
        const std::size_t line_end = input.find('\n', searched_);
        searched_ = line_end == std::string_view::npos ? input.size() : line_end + 1;
        const std::string_view seen = input.substr(0, searched_);
        head_complete_ = seen.ends_with("\n\r\n") || seen.ends_with("\n\n");
    }
    return head_complete_ || searched_ > limits_.head_bytes;
}

std::string_view Connection::take_head() {
    if (searched_ > limits_.head_bytes) throw Refusal::head_too_large(limits_.head_bytes);
    const std::string_view head = std::string_view(input_).substr(taken_, searched_);
    taken_ += std::exchange(searched_, 0);
    head_complete_ = false;
    unfinished_since_.reset();
    return head;
}

std::size_t Connection::read(char* buffer, std::size_t size) {
    while (!has_input()) {
        if (!receive()) throw Refusal::malformed("The connection ended before the request's body did");
        if (!has_input() && !wait_for(POLLIN)) throw Refusal::stalled(limits_.stall.count());
    }
    const std::size_t copied = input_.copy(buffer, size, taken_);
    taken_ += copied;
    return copied;
}

bool Connection::send(std::string_view data) {
    while (!data.empty()) {
        const ssize_t sent = ::send(socket(), data.data(), data.size(), MSG_NOSIGNAL);
        if (sent >= 0) {
            data.remove_prefix(static_cast<std::size_t>(sent));
        } else if (!should_retry() || !wait_for(POLLOUT)) {
            return false;
        }
    }
    return true;
}

void Connection::finish(std::string_view last_words) {
    if (!last_words.empty()) ::send(socket(), last_words.data(), last_words.size(), MSG_NOSIGNAL);
    ::shutdown(socket(), SHUT_WR);
    finished_ = true;
    std::string().swap(input_);
    taken_ = 0;
}

bool Connection::wait_for(short event) const {
    pollfd wanted{.fd = socket(), .events = event, .revents = 0};
    return ::poll(&wanted, 1, static_cast<int>(limits_.stall.count())) != 0;
}

}  // namespace sluice::api

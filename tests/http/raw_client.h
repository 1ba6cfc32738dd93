#pragma once

#include <arpa/inet.h>
#include <fmt/core.h>
#include <sys/socket.h>

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>

#include "runtime/unique_fd.h"

namespace sluice::test {

struct RawAnswer {
    /// 0 if the server closed the connection instead.
    int status = 0;
    std::string head, body;
};

/// A client on loopback that sends exactly the bytes it is given.
class RawClient {
public:
    /// Connects later, with `connect`.
    RawClient() = default;
    explicit RawClient(int port) { connect(port); }

    void connect(int port) {
        const timeval patience{.tv_sec = 60, .tv_usec = 0};
        ::setsockopt(socket_.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
        sockaddr_in address{};
        address.sin_family = AF_INET;
        address.sin_port = htons(static_cast<std::uint16_t>(port));
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        if (::connect(socket_.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0) {
            throw std::runtime_error("cannot connect");
        }
    }

    RawClient& send(std::string_view bytes) {
        if (::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL) != static_cast<ssize_t>(bytes.size())) {
            throw std::runtime_error("cannot send");
        }
        return *this;
    }

    RawAnswer receive(bool with_body = true) {
        while (input_.find("\r\n\r\n") == std::string::npos) {
            if (!fill()) return {};
        }
        RawAnswer answer;
        answer.head = take(input_.find("\r\n\r\n") + 4);
        answer.status = std::stoi(answer.head.substr(answer.head.find(' ')));
        constexpr std::string_view length = "Content-Length: ";
        if (const std::size_t at = answer.head.find(length); with_body && at != std::string::npos) {
            answer.body = take(std::stoul(answer.head.substr(at + length.size())));
        }
        return answer;
    }

    RawAnswer ask(std::string_view bytes) { return send(bytes).receive(); }

    /// Waits for the server's next move, and says whether that was to close.
    bool is_closed() { return input_.empty() && !fill(); }

private:
    bool fill() {
        std::array<char, 16384> buffer{};
        const ssize_t size = ::recv(socket_.get(), buffer.data(), buffer.size(), 0);
        if (size < 0 && errno == EAGAIN) throw std::runtime_error("the server is silent");
        if (size > 0) input_.append(buffer.data(), static_cast<std::size_t>(size));
        return size > 0;
    }

    std::string take(std::size_t size) {
        while (input_.size() < size && fill()) {
        }
        std::string taken = input_.substr(0, size);
        input_.erase(0, size);
        return taken;
    }

    UniqueFd socket_{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    std::string input_;
};

inline std::string raw_get(std::string_view target, std::string_view headers = "") {
    return fmt::format("GET {} HTTP/1.1\r\nHost: test\r\n{}\r\n", target, headers);
}

inline std::string raw_post(std::string_view body, std::string_view headers = "") {
    return fmt::format("POST /in HTTP/1.1\r\nContent-Length: {}\r\n{}\r\n{}", body.size(), headers, body);
}

}  // namespace sluice::test

#include "api/http/listener.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <memory>
#include <system_error>

#include "bpmn/error.h"

namespace sluice::api {
namespace {

/// The usual soft limit of 1024 is less than the connections that may be idle.
void raise_open_file_limit() {
    rlimit limit{};
    if (::getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &limit);
}

bool enable(const UniqueFd& socket, int level, int option) {
    const int on = 1;
    return ::setsockopt(socket.get(), level, option, &on, sizeof on) == 0;
}

}  // namespace

UniqueFd listen_on(const std::string& host, int port) {
    raise_open_file_limit();

    addrinfo hints{};
    hints.ai_socktype = SOCK_STREAM;
    addrinfo* found = nullptr;
    if (const int error = ::getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found)) {
        fail(Fault::Unavailable, "Cannot listen on {}:{}: {}", host, port, ::gai_strerror(error));
    }
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> addresses(found, ::freeaddrinfo);

    int error = 0;
    // If another server has the port, taking the name's next address would hide that.
    for (const addrinfo* address = found; address != nullptr && error != EADDRINUSE; address = address->ai_next) {
        UniqueFd socket(::socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
        if (socket && enable(socket, SOL_SOCKET, SO_REUSEADDR) && enable(socket, IPPROTO_TCP, TCP_NODELAY) &&
            ::bind(socket.get(), address->ai_addr, address->ai_addrlen) == 0 &&
            ::listen(socket.get(), SOMAXCONN) == 0) {
            return socket;
        }
        error = errno;
    }
    fail(Fault::Unavailable, "Cannot listen on {}:{}: {}", host, port, std::generic_category().message(error));
}

int port_of(const UniqueFd& socket) {
    sockaddr_storage storage{};
    auto* address = reinterpret_cast<sockaddr*>(&storage);
    socklen_t size = sizeof storage;
    std::array<char, NI_MAXSERV> port{};
    ::getsockname(socket.get(), address, &size);
    ::getnameinfo(address, size, nullptr, 0, port.data(), port.size(), NI_NUMERICSERV);
    return std::stoi(port.data());
}

}  // namespace sluice::api

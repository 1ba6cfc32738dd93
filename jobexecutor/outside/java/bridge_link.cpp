#include "jobexecutor/outside/java/bridge_link.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sodium.h>
#include <sys/socket.h>

#include <cerrno>
#include <memory>
#include <nlohmann/json.hpp>
#include <system_error>

#include "bpmn/error.h"
#include "bpmn/value/base64.h"
#include "bpmn/value/json.h"
#include "runtime/hmac.h"
#include "runtime/ids.h"

namespace sluice::jobexecutor {
namespace {

constexpr int protocol = 1;
constexpr std::size_t largest_greeting = 1024;
constexpr std::chrono::seconds greeting_timeout{5};
/// A host that has vanished is noticed after about four times this.
constexpr int probe_seconds = 15;
constexpr int probes = 3;

[[noreturn]] void fail_by_errno() {
    const bool timed_out = errno == EAGAIN || errno == EINPROGRESS;
    fail(Fault::Execution, "{}", timed_out ? "it did not answer in time" : std::generic_category().message(errno));
}

template <typename Option>
void set(const UniqueFd& socket, int level, int name, Option value) {
    ::setsockopt(socket.get(), level, name, &value, sizeof value);
}

/// Zero for no limit.
void set_timeout(const UniqueFd& socket, std::chrono::seconds timeout) {
    for (const int name : {SO_RCVTIMEO, SO_SNDTIMEO}) set(socket, SOL_SOCKET, name, timeval{timeout.count(), 0});
}

UniqueFd connect_to(const std::string& host, int port) {
    addrinfo wanted{};
    wanted.ai_socktype = SOCK_STREAM;
    addrinfo* first = nullptr;
    if (const int error = ::getaddrinfo(host.c_str(), std::to_string(port).c_str(), &wanted, &first)) {
        fail(Fault::Execution, "{}", ::gai_strerror(error));
    }
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> addresses(first, ::freeaddrinfo);
    for (const addrinfo* address = first;; address = address->ai_next) {
        UniqueFd socket(::socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
        set_timeout(socket, greeting_timeout);
        set(socket, IPPROTO_TCP, TCP_NODELAY, 1);
        set(socket, SOL_SOCKET, SO_KEEPALIVE, 1);
        set(socket, IPPROTO_TCP, TCP_KEEPIDLE, probe_seconds);
        set(socket, IPPROTO_TCP, TCP_KEEPINTVL, probe_seconds);
        set(socket, IPPROTO_TCP, TCP_KEEPCNT, probes);
        if (::connect(socket.get(), address->ai_addr, address->ai_addrlen) == 0) return socket;
        if (!address->ai_next) fail_by_errno();
    }
}

}  // namespace

BridgeLink::BridgeLink(const BridgeSettings& settings, Role role) : socket_(connect_to(settings.host, settings.port)) {
    try {
        greet(settings.secret, role);
    } catch (const Json::exception&) {
        fail(Fault::Execution, "it does not speak the bridge's protocol");
    }
    set_timeout(socket_, role == Role::Caller ? settings.timeout : std::chrono::seconds(0));
}

void BridgeLink::greet(const std::string& secret, Role role) {
    const Json challenge = Json::parse(receive(largest_greeting));
    if (challenge.at("protocol") != protocol) fail(Fault::Execution, "it belongs to another version of Sluice");
    const std::string nonce = runtime::new_secret();
    const auto proof_by = [&](const std::string& side) {
        return to_base64(runtime::hmac_sha256(secret, side + challenge.at("nonce").get<std::string>() + nonce));
    };
    send(to_text(
        Json{{"role", role == Role::Desk ? "desk" : "caller"}, {"nonce", nonce}, {"proof", proof_by("sluice")}}));
    const Json welcome = Json::parse(receive());
    const std::string given = welcome.value("proof", "");
    const std::string expected = proof_by("bridge");
    if (given.size() != expected.size() || sodium_memcmp(given.data(), expected.data(), given.size()) != 0) {
        fail(Fault::Execution, "its secret is not java_bridge_secret");
    }
    for (const Json& bean : welcome.at("beans")) beans.insert(bean.get<std::string>());
}

void BridgeLink::send(std::string_view message) {
    if (message.size() > max_bridge_message)
        fail(Fault::Execution, "a message is over the limit of {} bytes", max_bridge_message);
    const std::uint32_t length = htonl(static_cast<std::uint32_t>(message.size()));
    const std::string frame = std::string(reinterpret_cast<const char*>(&length), sizeof length).append(message);
    for (std::string_view rest = frame; !rest.empty();) {
        const ssize_t sent = ::send(socket_.get(), rest.data(), rest.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) fail_by_errno();
        if (sent > 0) rest.remove_prefix(sent);
    }
}

std::string BridgeLink::receive(std::size_t limit) {
    std::uint32_t length = 0;
    read(reinterpret_cast<char*>(&length), sizeof length);
    if (ntohl(length) > limit) fail(Fault::Execution, "it sent a message over the limit of {} bytes", limit);
    std::string message(ntohl(length), '\0');
    read(message.data(), message.size());
    return message;
}

void BridgeLink::read(char* bytes, std::size_t count) {
    for (std::size_t done = 0; done < count;) {
        const ssize_t received = ::recv(socket_.get(), bytes + done, count - done, 0);
        if (received == 0) fail(Fault::Execution, "it closed the connection");
        if (received < 0 && errno != EINTR) fail_by_errno();
        if (received > 0) done += received;
    }
}

bool BridgeLink::is_alive() const {
    pollfd watched{socket_.get(), POLLIN, 0};
    return ::poll(&watched, 1, 0) == 0;
}

void BridgeLink::interrupt() const { ::shutdown(socket_.get(), SHUT_RD); }

}  // namespace sluice::jobexecutor

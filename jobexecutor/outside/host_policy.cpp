#include "jobexecutor/outside/host_policy.h"

#include <netinet/in.h>

#include <algorithm>
#include <array>

#include "bpmn/error.h"
#include "bpmn/value/text.h"

namespace sluice::jobexecutor {
namespace {

/// Whether no text that follows could change the origin.
bool closes_origin(std::string_view prefix) {
    const std::size_t colon = prefix.find(':');
    if (colon == std::string_view::npos || !prefix.substr(colon).starts_with("://")) return false;
    // libcurl reads `http:///host` as `http://host`, so a slash counts only after some host.
    const std::string_view rest = prefix.substr(colon + 3);
    return !rest.starts_with('/') && rest.find('/') != std::string_view::npos;
}

bool is_link_local_v4(const std::uint8_t* bytes) { return bytes[0] == 169 && bytes[1] == 254; }

}  // namespace

HostPolicy::HostPolicy(const std::vector<std::string>& allowed_hosts) {
    for (const std::string& host : allowed_hosts) allowed_.push_back(to_lower(host));
}

Url HostPolicy::admit(const std::string& url, std::string_view literal_prefix) const {
    Url parsed(url);
    if (url != literal_prefix && !(url.starts_with(literal_prefix) && closes_origin(literal_prefix))) {
        require_allowed(parsed.origin(), "The model computes the address");
    }
    return parsed;
}

Url HostPolicy::admit_redirect(const Url& from, const std::string& location) const {
    Url to(location);
    if (to.origin() != from.origin()) require_allowed(to.origin(), from.label() + " redirects to");
    return to;
}

void HostPolicy::require_allowed(const Origin& origin, std::string_view reason) const {
    const std::string with_port = origin.host + ":" + origin.port;
    const auto matches = [&](const std::string& entry) {
        return entry == origin.host || entry == with_port || "[" + entry + "]" == origin.host;
    };
    if (std::none_of(allowed_.begin(), allowed_.end(), matches)) {
        fail(Fault::Execution, "{} {}, which is not an allowed host. To allow it, start Sluice with --allow-host {}",
             reason, origin.text(), with_port);
    }
}

bool is_link_local(const sockaddr& address) {
    if (address.sa_family == AF_INET) {
        const in_addr& v4 = reinterpret_cast<const sockaddr_in&>(address).sin_addr;
        return is_link_local_v4(reinterpret_cast<const std::uint8_t*>(&v4));
    }
    if (address.sa_family != AF_INET6) return false;

    constexpr std::array<std::uint8_t, 12> nat64_prefix{0x00, 0x64, 0xff, 0x9b};
    const in6_addr& v6 = reinterpret_cast<const sockaddr_in6&>(address).sin6_addr;
    const bool holds_v4 = IN6_IS_ADDR_V4MAPPED(&v6) || IN6_IS_ADDR_V4COMPAT(&v6) ||
                          std::equal(nat64_prefix.begin(), nat64_prefix.end(), v6.s6_addr);
    return holds_v4 ? is_link_local_v4(&v6.s6_addr[nat64_prefix.size()]) : IN6_IS_ADDR_LINKLOCAL(&v6);
}

}  // namespace sluice::jobexecutor

#pragma once

#include <sys/socket.h>

#include <string>
#include <string_view>
#include <vector>

#include "jobexecutor/outside/url.h"

namespace sluice::jobexecutor {

/// Where a model may send requests: to a host that it names itself, or that the operator allows.
class HostPolicy {
public:
    /// Each is `host`, for any port, or `host:port`.
    explicit HostPolicy(const std::vector<std::string>& allowed_hosts);

    /// Both throw Fault::Execution, saying how to allow the host.
    [[nodiscard]] Url admit(const std::string& url, std::string_view literal_prefix) const;
    [[nodiscard]] Url admit_redirect(const Url& from, const std::string& location) const;

private:
    void require_allowed(const Origin& origin, std::string_view reason) const;

    std::vector<std::string> allowed_;
};

/// 169.254.0.0/16, also inside an IPv6 address, and fe80::/10. Clouds serve their machines' credentials there, so no
/// setting allows it.
[[nodiscard]] bool is_link_local(const sockaddr& address);

}  // namespace sluice::jobexecutor

#pragma once

#include <string>
#include <vector>

#include "api/http/message.h"

namespace sluice::api {

/// Which sites' pages may call Sluice from a browser.
class Origins {
public:
    /// `allowed` are those besides the request's own host, such as `https://ui.example.com`.
    explicit Origins(std::vector<std::string> allowed) : allowed_(std::move(allowed)) {}

    /// Throws Fault::Forbidden for a preflight, or a request that changes state, from any other origin.
    void check(const Request& request) const;

    /// Adds the CORS headers that let an allowed origin's page read the response, or go on after its preflight.
    void share(const Request& request, Response& response) const;

    [[nodiscard]] static bool is_preflight(const Request& request);

private:
    [[nodiscard]] bool allows(std::string_view origin) const;

    std::vector<std::string> allowed_;
};

}  // namespace sluice::api

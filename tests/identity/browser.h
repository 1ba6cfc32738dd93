#pragma once

#include <string>

#include "tests/support/client.h"

namespace sluice::testing {

inline Reply open_session(Client& client, const std::string& user, const std::string& password) {
    return client.call("POST", "/api/v1/session", {{"user", user}, {"password", password}},
                       {{"Authorization", ""}, {"Sluice-CSRF-Token", "none"}});
}

/// The headers of a browser that has been given this answer's cookie.
inline api::Pairs cookie_of(const Reply& reply) {
    const std::string cookie = reply.header("Set-Cookie");
    return {{"Authorization", ""}, {"Cookie", "other=1; " + cookie.substr(0, cookie.find(';'))}};
}

/// Who signs in, or else the status.
inline std::string signed_in(Client& client, const api::Pairs& headers) {
    const Reply reply = client.send("GET", "/api/v1/me", "", headers);
    return reply.status == 200 ? reply.json()["id"].get<std::string>() : std::to_string(reply.status);
}

}  // namespace sluice::testing

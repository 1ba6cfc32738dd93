#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "api/accounts/settings.h"
#include "bpmn/value/time.h"

struct evp_pkey_st;

namespace sluice::api {

/// Checks the JSON Web Tokens that a company's gateway signs. A key is only ever used with the one algorithm that its
/// type implies, whatever a token asks for. Safe to use from many threads.
class Gateway {
public:
    /// Throws Fault::Invalid, naming the setting, if one is missing or a key is weak or unreadable.
    explicit Gateway(GatewaySettings settings);

    /// Whether a Bearer token has the form of one. Sluice's own tokens do not.
    [[nodiscard]] static bool may_have_signed(std::string_view token) {
        return token.find('.') != std::string_view::npos;
    }

    /// The user whom the token names. Throws Fault::Unauthenticated, saying what is wrong with it.
    [[nodiscard]] std::string user_of(std::string_view token, Time now) const;

private:
    struct Key {
        std::string_view algorithm;
        std::shared_ptr<evp_pkey_st> key;
    };

    void read_keys();
    [[nodiscard]] bool has_signed(std::string_view algorithm, std::string_view text,
                                  const std::string& signature) const;

    GatewaySettings settings_;
    std::vector<Key> keys_;
};

}  // namespace sluice::api

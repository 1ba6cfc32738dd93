#pragma once

#include <string>
#include <string_view>

#include "api/sign_in.h"

namespace sluice::api {

/// Browsers' sign-ins. They are kept in the database, so every node knows them, and they last only as long as the
/// password that opened them is right. Safe to use from many threads.
class Sessions {
public:
    Sessions(runtime::Engine& engine, SignIn& sign_in) : engine_(engine), sign_in_(sign_in) {}

    /// Returns the secret for the cookie. Throws as SignIn::account_of does.
    [[nodiscard]] std::string open(std::string_view user, std::string_view password);
    /// Throws Fault::Unauthenticated.
    [[nodiscard]] runtime::AccountPtr account_of(std::string_view secret);
    void close(std::string_view secret);

private:
    runtime::AccountPtr by_directory(std::string_view secret, const std::string& authorization);
    runtime::AccountPtr by_hash(const runtime::Id& user, const std::string& hash);

    runtime::Engine& engine_;
    SignIn& sign_in_;
};

}  // namespace sluice::api

#include "api/sign_in.h"

#include <sodium.h>

#include "api/http/message.h"
#include "bpmn/value/text.h"
#include "runtime/commands/users.h"

namespace sluice::api {
namespace {

constexpr std::string_view scheme = "Basic ";
constexpr int most_waiting = 128;
constexpr std::size_t most_remembered = 100'000;

[[noreturn]] void refuse() { fail(Fault::Unauthenticated, "The user name or the password is wrong"); }

std::string decode_base64(std::string_view text) {
    std::string bytes(text.size(), '\0');
    std::size_t length = 0;
    if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(), text.size(), " ",
                          &length, nullptr, sodium_base64_VARIANT_ORIGINAL) != 0) {
        refuse();
    }
    bytes.resize(length);
    return bytes;
}

}  // namespace

std::string SignIn::user_of(std::string_view authorization) {
    if (!same_word(authorization.substr(0, scheme.size()), scheme)) {
        fail(Fault::Unauthenticated, "Sign in with HTTP Basic authentication");
    }
    const std::string key = runtime::digest(authorization);
    if (runtime::Text user = remembered(key)) return std::move(*user);

    if (waiting_ >= most_waiting) fail(Fault::Unavailable, "Too many passwords are waiting to be checked");
    ++waiting_;
    const std::lock_guard turn(hashing_);
    --waiting_;
    if (runtime::Text user = remembered(key)) return std::move(*user);
    const Verified verified = verify(authorization);
    const std::lock_guard lock(mutex_);
    if (verified_.size() >= most_remembered) verified_.clear();
    verified_[key] = verified;
    return verified.user;
}

runtime::Text SignIn::remembered(const std::string& key) {
    const std::shared_lock lock(mutex_);
    const auto found = verified_.find(key);
    if (found == verified_.end()) return std::nullopt;
    const auto current = engine_.catalogue()->password_hash(found->second.user);
    return current && *current == found->second.hash ? runtime::Text(found->second.user) : std::nullopt;
}

SignIn::Verified SignIn::verify(std::string_view authorization) {
    const std::string credentials = decode_base64(authorization.substr(scheme.size()));
    const std::size_t colon = credentials.find(':');
    if (colon == std::string::npos) refuse();
    std::string user = printable(credentials.substr(0, colon));
    const auto hash = engine_.catalogue()->password_hash(user);
    // An unknown name takes as long as a wrong password.
    const auto checked = hash ? hash : engine_.catalogue()->password_hash("admin");
    if (!checked || !runtime::password_matches(*checked, credentials.substr(colon + 1)) || !hash) refuse();
    return {std::move(user), *hash};
}

}  // namespace sluice::api

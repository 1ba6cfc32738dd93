#include "runtime/commands/users.h"

#include <sodium.h>

#include <array>

#include "runtime/store/repository.h"

namespace sluice::runtime {
namespace {

// OWASP's minimum for Argon2id.
constexpr unsigned long long passes = 2;
constexpr std::size_t memory = 19UL << 20;

}  // namespace

void set_password(Engine& engine, const std::string& user, std::string_view password) {
    std::array<char, crypto_pwhash_STRBYTES> hash{};
    if (crypto_pwhash_str(hash.data(), password.data(), password.size(), passes, memory) != 0) {
        fail(Fault::Unavailable, "There is not enough memory to hash a password");
    }
    engine.run({}, [&](Command& command) { command.change_catalogue(store::store_password_hash(user, hash.data())); });
}

bool password_matches(const std::string& hash, std::string_view password) {
    return crypto_pwhash_str_verify(hash.c_str(), password.data(), password.size()) == 0;
}

}  // namespace sluice::runtime

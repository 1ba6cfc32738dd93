#include "api/accounts/gateway.h"

#include <openssl/crypto.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/store.h>
#include <openssl/x509.h>
#include <sodium/utils.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "bpmn/error.h"
#include "bpmn/value/json.h"

namespace sluice::api {
namespace {

/// RFC 7518 asks for these.
constexpr std::size_t shortest_secret = 32;
constexpr int fewest_rsa_bits = 2048;
constexpr int coordinate_bytes = 32;
/// How far the gateway's clock may be from Sluice's.
constexpr double leeway_seconds = 30;

[[noreturn]] void refuse(std::string_view fault) { fail(Fault::Unauthenticated, "The gateway's token {}", fault); }

const unsigned char* raw(std::string_view text) { return reinterpret_cast<const unsigned char*>(text.data()); }

std::string decoded(std::string_view part) {
    std::string bytes(part.size(), '\0');
    std::size_t length = 0;
    if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), part.data(), part.size(),
                          nullptr, &length, nullptr, sodium_base64_VARIANT_URLSAFE_NO_PADDING) != 0) {
        refuse("is not base64url");
    }
    bytes.resize(length);
    return bytes;
}

Json object_in(std::string_view part) {
    const std::string text = decoded(part);
    try {
        if (Json json = parse_json(text); json.is_object()) return json;
    } catch (const Error&) {
        refuse("is not JSON");
    }
    refuse("is no JSON object");
}

/// Null if there is none.
Json member(const Json& object, const std::string& name) { return object.value(name, Json()); }

bool has_mac(const std::string& secret, std::string_view text, const std::string& signature) {
    std::array<unsigned char, EVP_MAX_MD_SIZE> mac{};
    unsigned length = 0;
    return HMAC(EVP_sha256(), secret.data(), static_cast<int>(secret.size()), raw(text), text.size(), mac.data(),
                &length) &&
           length == signature.size() && CRYPTO_memcmp(mac.data(), signature.data(), length) == 0;
}

/// A token has the two numbers of an ECDSA signature side by side, and OpenSSL takes them in DER.
std::string as_der(const std::string& signature) {
    if (!std::cmp_equal(signature.size(), 2 * coordinate_bytes)) return {};
    const std::unique_ptr<ECDSA_SIG, void (*)(ECDSA_SIG*)> pair(ECDSA_SIG_new(), ECDSA_SIG_free);
    ECDSA_SIG_set0(pair.get(), BN_bin2bn(raw(signature), coordinate_bytes, nullptr),
                   BN_bin2bn(raw(signature) + coordinate_bytes, coordinate_bytes, nullptr));
    std::string der(i2d_ECDSA_SIG(pair.get(), nullptr), '\0');
    auto* out = reinterpret_cast<unsigned char*>(der.data());
    i2d_ECDSA_SIG(pair.get(), &out);
    return der;
}

bool verifies(EVP_PKEY* key, std::string_view text, const std::string& signature) {
    const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    const bool good = EVP_DigestVerifyInit(context.get(), nullptr, EVP_sha256(), nullptr, key) == 1 &&
                      EVP_DigestVerify(context.get(), raw(signature), signature.size(), raw(text), text.size()) == 1;
    // This thread's next TLS call would take the failure for its own.
    ERR_clear_error();
    return good;
}

std::string_view algorithm_of(EVP_PKEY* key) {
    if (key && EVP_PKEY_is_a(key, "RSA") && EVP_PKEY_get_bits(key) >= fewest_rsa_bits) return "RS256";
    if (key && EVP_PKEY_is_a(key, "EC") && EVP_PKEY_get_bits(key) == 8 * coordinate_bytes) return "ES256";
    fail(Fault::Invalid,
         "gateway_key_file: expected only public keys or certificates, for P-256 or for RSA of {} bits or more",
         fewest_rsa_bits);
}

void check_times(const Json& claims, Time now) {
    const double seconds = std::chrono::duration<double>(now.time_since_epoch()).count();
    const Json expiry = member(claims, "exp");
    if (!expiry.is_number()) refuse("has no expiry");
    if (expiry.get<double>() + leeway_seconds <= seconds) refuse("has expired");
    const Json start = member(claims, "nbf");
    if (!start.is_null() && (!start.is_number() || start.get<double>() - leeway_seconds > seconds))
        refuse("is not valid yet");
}

}  // namespace

Gateway::Gateway(GatewaySettings settings) : settings_(std::move(settings)) {
    if (settings_.issuer.empty() || settings_.audience.empty()) {
        fail(Fault::Invalid, "A gateway needs the settings gateway_issuer and gateway_audience");
    }
    if (!settings_.secret.empty() && settings_.secret.size() < shortest_secret) {
        fail(Fault::Invalid, "gateway_secret needs at least {} bytes", shortest_secret);
    }
    if (!settings_.key_file.empty()) read_keys();
}

void Gateway::read_keys() {
    const std::unique_ptr<OSSL_STORE_CTX, int (*)(OSSL_STORE_CTX*)> file(
        OSSL_STORE_open(settings_.key_file.c_str(), nullptr, nullptr, nullptr, nullptr), OSSL_STORE_close);
    while (file && !OSSL_STORE_eof(file.get())) {
        const std::unique_ptr<OSSL_STORE_INFO, void (*)(OSSL_STORE_INFO*)> item(OSSL_STORE_load(file.get()),
                                                                                OSSL_STORE_INFO_free);
        if (!item) break;
        X509* certificate = OSSL_STORE_INFO_get0_CERT(item.get());
        const std::shared_ptr<EVP_PKEY> key(
            certificate ? X509_get_pubkey(certificate) : OSSL_STORE_INFO_get1_PUBKEY(item.get()), EVP_PKEY_free);
        keys_.push_back({algorithm_of(key.get()), key});
    }
    ERR_clear_error();
    if (keys_.empty())
        fail(Fault::Invalid, "gateway_key_file: could not read a public key from '{}'", settings_.key_file);
}

bool Gateway::has_signed(std::string_view algorithm, std::string_view text, const std::string& signature) const {
    if (algorithm == "HS256") return !settings_.secret.empty() && has_mac(settings_.secret, text, signature);
    return std::any_of(keys_.begin(), keys_.end(), [&](const Key& each) {
        return each.algorithm == algorithm &&
               verifies(each.key.get(), text, algorithm == "ES256" ? as_der(signature) : signature);
    });
}

std::string Gateway::user_of(std::string_view token, Time now) const {
    if (std::count(token.begin(), token.end(), '.') != 2) refuse("does not have three parts");
    const std::string_view text = token.substr(0, token.rfind('.'));
    const Json header = object_in(text.substr(0, text.find('.')));
    const Json algorithm = member(header, "alg");
    if (header.contains("crit")) refuse("needs extensions that Sluice lacks");
    if (!algorithm.is_string() ||
        !has_signed(algorithm.get<std::string>(), text, decoded(token.substr(text.size() + 1)))) {
        refuse("is not signed with a configured key");
    }

    const Json claims = object_in(text.substr(text.find('.') + 1));
    if (member(claims, "iss") != settings_.issuer) refuse("has another issuer");
    const Json audience = member(claims, "aud");
    // Iterating over a text gives the text itself.
    if (audience.is_object() || std::find(audience.begin(), audience.end(), settings_.audience) == audience.end()) {
        refuse("is for another audience");
    }
    check_times(claims, now);
    const Json user = member(claims, settings_.user_claim);
    if (user.is_number_integer()) return to_text(user);
    if (!user.is_string()) refuse(fmt::format("names no user in '{}'", settings_.user_claim));
    return user.get<std::string>();
}

}  // namespace sluice::api

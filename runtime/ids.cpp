#include "runtime/ids.h"

#include <fmt/core.h>
#include <sodium.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <stdexcept>

namespace sluice::runtime {
namespace {

using Bits = std::array<std::uint64_t, 2>;
constexpr std::size_t uuid_length = 36;
constexpr std::size_t owner_digits = 28;

std::string uuid(const Bits& bits) {
    std::string text(uuid_length, '-');
    std::size_t place = 0;
    for (unsigned digit = 0; digit < 32; ++digit, ++place) {
        if (digit == 8 || digit == 12 || digit == 16 || digit == 20) ++place;
        text[place] = "0123456789abcdef"[(bits[digit / 16] >> (60 - 4 * (digit % 16))) & 15U];
    }
    return text;
}

/// Imported ids may all begin alike. The SQL function sluice_alias gives the same.
std::string alias_of(std::string_view imported_id) {
    std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
    crypto_hash_sha256(hash.data(), reinterpret_cast<const unsigned char*>(imported_id.data()), imported_id.size());
    Bits bits{};
    for (std::size_t at = 0; at < sizeof bits; ++at) bits[at / 8] = bits[at / 8] << 8U | hash[at];
    return uuid(bits);
}

bool is_own_id(std::string_view id) { return id.size() == uuid_length && id.ends_with("00000000"); }

}  // namespace

IdSource::IdSource() {
    if (sodium_init() < 0) throw std::runtime_error("the system has no source of randomness");
    process_bits_ = randombytes_uniform(1U << 30U);
}

Id IdSource::next() {
    const auto since_epoch = std::chrono::system_clock::now().time_since_epoch();
    const std::uint64_t present = std::chrono::duration_cast<std::chrono::milliseconds>(since_epoch).count() << 12U;
    std::uint64_t last = last_tick_.load();
    std::uint64_t tick = 0;
    do {
        tick = std::max(last + 1, present);
    } while (!last_tick_.compare_exchange_weak(last, tick));
    constexpr std::uint64_t version = 0x7000;
    constexpr std::uint64_t variant = 1ULL << 63U;
    return uuid({(tick >> 12U << 16U) | version | (tick & 0xFFFU), variant | std::uint64_t{process_bits_} << 32U});
}

Id entry_id(std::string_view owner, int number) {
    const auto after = [&](std::string_view id) { return fmt::format("{}{:08x}", id.substr(0, owner_digits), number); };
    return is_own_id(owner) ? after(owner) : after(alias_of(owner));
}

std::string new_secret() {
    Bits bits{};
    randombytes_buf(bits.data(), sizeof bits);
    return uuid(bits);
}

std::string digest(std::string_view text) {
    Bits bits{};
    crypto_generichash(reinterpret_cast<unsigned char*>(bits.data()), sizeof bits,
                       reinterpret_cast<const unsigned char*>(text.data()), text.size(), nullptr, 0);
    return uuid(bits);
}

}  // namespace sluice::runtime

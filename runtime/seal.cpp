#include "runtime/seal.h"

#include <sodium.h>

#include <algorithm>

#include "bpmn/error.h"

namespace sluice::runtime {
namespace {

constexpr std::size_t nonce_bytes = crypto_secretbox_NONCEBYTES;
constexpr std::size_t overhead_bytes = nonce_bytes + crypto_secretbox_MACBYTES;

unsigned char* writable(std::string& text) { return reinterpret_cast<unsigned char*>(text.data()); }
const unsigned char* raw(std::string_view text) { return reinterpret_cast<const unsigned char*>(text.data()); }

}  // namespace

std::string seal_for(std::string_view secret) {
    std::string seal(crypto_secretbox_KEYBYTES, '\0');
    crypto_generichash(writable(seal), seal.size(), raw(secret), secret.size(), nullptr, 0);
    return seal;
}

std::string sealed(std::string_view content, const std::string& seal) {
    std::string box(overhead_bytes + content.size(), '\0');
    randombytes_buf(box.data(), nonce_bytes);
    crypto_secretbox_easy(writable(box) + nonce_bytes, raw(content), content.size(), raw(box), raw(seal));
    return box;
}

std::string opened(std::string_view box, const std::string& seal) {
    std::string content(box.size() - std::min(box.size(), overhead_bytes), '\0');
    if (content.empty() || crypto_secretbox_open_easy(writable(content), raw(box) + nonce_bytes,
                                                      box.size() - nonce_bytes, raw(box), raw(seal)) != 0) {
        fail(Fault::Execution, "What the database keeps for this request is damaged");
    }
    return content;
}

}  // namespace sluice::runtime

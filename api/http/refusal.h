#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace sluice::api {

/// A request that the transport answers itself. Where the next request would start is then unknown, so the answer is
/// the connection's last.
class Refusal : public std::runtime_error {
public:
    static Refusal malformed(const std::string& cause);
    static Refusal stalled(long long milliseconds);
    static Refusal too_large(std::size_t limit, const char* unit);
    static Refusal unsupported(const std::string& cause);
    static Refusal head_too_large(std::size_t limit);
    static Refusal internal(const std::string& cause);
    static Refusal busy(std::size_t limit, const char* what = "waiting requests");

    /// The whole HTTP response.
    [[nodiscard]] std::string response() const;

private:
    Refusal(int status, const char* title, const std::string& cause)
        : std::runtime_error(cause), status_(status), title_(title) {}

    int status_;
    const char* title_;
};

}  // namespace sluice::api

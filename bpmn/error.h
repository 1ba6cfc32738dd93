#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>

namespace sluice {

/// Why a request could not be served. Each interface maps this to its own status codes.
enum class Fault {
    Invalid,          ///< The input is wrong.
    Unauthenticated,  ///< No valid sign-in.
    Forbidden,
    NotFound,
    Conflict,  ///< The input is fine, but not in the present state.
    Claimed,   ///< The task belongs to someone else.
    TooLarge,
    Execution,    ///< A step of the model failed: an expression, a call to the outside, a gateway with no way out.
    Unavailable,  ///< A limit was reached or the database is away. Nothing was changed.
};

/// A failure whose message is meant for the user.
class Error : public std::runtime_error {
public:
    Error(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}
    [[nodiscard]] Fault fault() const { return fault_; }

private:
    Fault fault_;
};

template <typename... Args>
[[noreturn]] void fail(Fault fault, fmt::format_string<Args...> format, Args&&... args) {
    throw Error(fault, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace sluice

#pragma once

#include <string>

#include "runtime/unique_fd.h"

namespace sluice::api {

/// A non-blocking listening socket, whose connections inherit TCP_NODELAY. Also lets the process open as many files as
/// the system allows it. Throws Fault::Unavailable, naming the address and the cause.
[[nodiscard]] UniqueFd listen_on(const std::string& host, int port);

[[nodiscard]] int port_of(const UniqueFd& socket);

}  // namespace sluice::api

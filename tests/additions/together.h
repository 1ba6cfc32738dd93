#pragma once

#include <future>
#include <vector>

#include "tests/support/engine.h"

namespace sluice::testing {

/// Makes eight calls at the same time, shared between the two nodes.
inline std::vector<Reply> together(const Client& first, const Client& second,
                                   const std::function<Reply(Client)>& call) {
    std::vector<std::future<Reply>> pending(8);
    bool odd = false;
    for (auto& reply : pending) reply = std::async(std::launch::async, call, (odd = !odd) ? first : second);
    std::vector<Reply> replies(pending.size());
    std::transform(pending.begin(), pending.end(), replies.begin(), [](auto& reply) { return reply.get(); });
    return replies;
}

}  // namespace sluice::testing

#pragma once

#include <string>

#include "runtime/interpreter/objects.h"

/// What the application's code asks of the engine through the Java bridge.
namespace sluice::runtime {

struct Reply {
    /// A JSON object with the `result`, or with a `fault` and its `message`.
    std::string text;
    /// Whether it shows committed rows, which may differ each time without that being a reason to call again.
    bool is_from_query = false;
};

/// As part of the command that has called `self`'s code. Throws if the request is refused.
void carry_out(Objects& objects, Holder self, const Json& request);
/// The same, but a refusal that has changed nothing is the reply.
[[nodiscard]] Reply reply_to(Objects& objects, Holder self, const Json& request);

/// A request from one of the application's own threads, as a command of its own. Any failure is the reply.
[[nodiscard]] std::string reply_to(Engine& engine, std::string_view request);

}  // namespace sluice::runtime

#pragma once

#include <functional>
#include <string>

#include "runtime/interpreter/variables.h"

namespace sluice::runtime {

/// One call of the application's code, which may take several answers. Unlike any other call to the outside, it is
/// made again if the command runs again and finds that what an answer rested on has changed.
class Consultation {
public:
    /// `callee` tells it from other calls where the holder stands.
    Consultation(Run& run, Holder holder, std::string_view callee);

    using Call = std::function<std::string(const std::string& key)>;
    /// All that the callee had read, of this run's state, when it gave that answer.
    using Grounds = std::function<std::string(const Json& answer)>;

    /// The next answer, which must be JSON. Both functions must own what they use.
    [[nodiscard]] Json ask(Call call, const Grounds& grounds);
    /// Whether the next answer is known from an earlier run.
    [[nodiscard]] bool is_answered() const;
    [[noreturn]] void start_again();

    [[nodiscard]] Dialogue& dialogue() const { return command_.dialogue(name_); }

private:
    Command& command_;
    std::string name_;
    int asked_ = 0;
};

}  // namespace sluice::runtime

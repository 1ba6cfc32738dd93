#pragma once

#include <memory>
#include <vector>

#include "runtime/interpreter/variables.h"

namespace sluice::runtime {

/// Makes `execution` and `task` for one evaluation, and keeps them alive until it is over. Their properties and
/// methods come from fixed tables: an expression reaches nothing else of the engine.
class Objects {
public:
    /// `event` is that of the listener being run, if any.
    Objects(Run& evaluating, std::string_view listener_event) : run(evaluating), event(listener_event) {}

    Value of(Holder holder);
    /// The holder itself, or a task's execution; null for a standalone task.
    Value execution_of(Holder holder);

    Run& run;
    std::string_view event;

private:
    std::vector<std::unique_ptr<Object>> made_;
};

inline Value text_or_null(const Text& text) { return text ? Value::string(*text) : Value(); }

}  // namespace sluice::runtime

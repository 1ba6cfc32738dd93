#pragma once

#include <string>
#include <utility>
#include <vector>

#include "bpmn/error.h"

namespace sluice::runtime {

/// The application's code has thrown.
class JavaFailure : public Error {
public:
    using Error::Error;

    /// The exception's class, then its superclasses.
    std::vector<std::string> classes;
    std::string root_cause, stack_trace;
};

}  // namespace sluice::runtime

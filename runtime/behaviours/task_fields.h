#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "runtime/interpreter/run.h"
#include "runtime/outside.h"

namespace sluice::runtime {

/// The fields of an `http`, `mail` or `shell` task, evaluated where its token stands. A missing field is null.
class TaskFields {
public:
    TaskFields(Run& run, const Execution& token) : run_(run), token_(token) {}

    [[nodiscard]] const bpmn::Expression& expression(std::string_view name) const;
    [[nodiscard]] Value value(std::string_view name) const;
    [[nodiscard]] std::string text(std::string_view name) const { return value(name).to_string(); }
    [[nodiscard]] bool flag(std::string_view name, bool otherwise = false) const;
    /// One `Name: value` a line. Throws Fault::Execution if a variable within a line would add a header of its own.
    [[nodiscard]] Headers headers(std::string_view name) const;

private:
    Run& run_;
    const Execution& token_;
    bpmn::Expression none_;
};

/// Names where the token stands, alike in every run of a command. Each round of a loop is a site of its own.
[[nodiscard]] std::string site_of(Run& run, const Execution& token);

/// As Command::call_outside, for the task that the token stands on.
const std::string& call_from_task(Run& run, const Execution& token,
                                  std::function<std::string(Outside& outside, const std::string& key)> call);

}  // namespace sluice::runtime

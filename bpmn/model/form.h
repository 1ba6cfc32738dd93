#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bpmn/expression/expression.h"

namespace sluice::bpmn {

/// One field of the form of a start event or a user task.
struct FormProperty {
    std::string id;
    std::optional<std::string> name;
    /// `string`, `long`, `double`, `boolean`, `date` or `enum`. With any other, or none, the value is text.
    std::string type;
    /// Where a submitted value goes. Empty if `expression` names no plain variable, and so cannot be written.
    std::string variable;
    /// If set, it gives the value that the form shows.
    Expression expression;
    Expression default_value;
    bool readable = true;
    bool writable = true;
    bool required = false;
    /// For `date`, in the letters of Java's SimpleDateFormat.
    std::string date_pattern;
    /// For `enum`: each value's id and name.
    std::vector<std::pair<std::string, std::optional<std::string>>> choices;

    /// The value that a user's text stands for. Throws Fault::Invalid, naming the property, if it is not of the type.
    [[nodiscard]] Value parse(const std::string& text) const;
    /// The text that the form shows for a value; empty for null.
    [[nodiscard]] std::optional<std::string> show(const Value& value) const;
};

}  // namespace sluice::bpmn

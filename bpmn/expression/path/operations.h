#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "bpmn/value/value.h"

/// The operators and functions of path conditions. Unlike JUEL's, they guess nothing: each throws Fault::Execution,
/// naming the path, for an operand of the wrong type.
namespace sluice::bpmn {

struct Operand {
    Value value;
    /// Where it was read from; empty for a constant or a result.
    std::string path;

    /// For messages: `$.amount (string 'abc')`.
    [[nodiscard]] std::string describe() const;
    /// The object or list that a text holds, as a form may send one. Any other value is itself.
    [[nodiscard]] Value structure() const;
};

struct PathOperation {
    enum class Form : std::uint8_t {
        Comparison,  ///< `$.a < 5`
        Infix,       ///< `$.a in [1, 2]`
        Question,    ///< `exists($.a)` or `$.a exists true`
        Function,    ///< `$.a.length()`
        Implied,     ///< Placed by the parser.
    };

    std::string_view name;
    Form form;
    Value (*run)(std::span<const Operand> operands);
};

namespace path_operations {
inline constexpr std::string_view flag = "flag";
inline constexpr std::string_view number = "number";
/// Its operand is null for a missing field, and otherwise true.
inline constexpr std::string_view exists = "exists";
}  // namespace path_operations

/// Null if there is none of that name and form.
[[nodiscard]] const PathOperation* find_path_operation(std::string_view name, PathOperation::Form form);

/// `name` must be that of an operation.
[[nodiscard]] Value run_path_operation(std::string_view name, std::span<const Operand> operands);

}  // namespace sluice::bpmn

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bpmn/expression/operators.h"
#include "bpmn/value/value.h"

namespace sluice::bpmn {

/// A parsed expression. Whatever repeats is a list of children, so the tree is only as deep as the text is nested.
struct Term {
    enum class Kind : std::uint8_t {
        Constant,  ///< `value`.
        Name,      ///< The name is in `value`.
        Negate,    ///< This and the next two have one child.
        Not,
        Empty,
        Chain,     ///< Operands from left to right; `operators[i]` follows `children[i]`.
        Choice,    ///< Pairs of condition and result, then the result if none holds.
        Path,      ///< A base, then any number of `Property` and `Call` steps.
        Property,  ///< One child, the key.
        Call,      ///< The method's name, then its arguments.
        Function,  ///< The function's name is in `value`, and the children are its arguments.
        Variable,  ///< One child, which gives the name of a variable that may be missing.
        Text,      ///< Parts that are joined into a string.

        // The rest occur only in path conditions.
        Field,      ///< `value` is the path as written. The children are its steps: constant keys, and the next three.
        Item,       ///< As the first step, the element that a filter is judging.
        Every,      ///< `[*]`.
        Filter,     ///< One child, the test.
        Operation,  ///< Its name is in `value`, and the children are its operands.
    };

    Kind kind = Kind::Constant;
    Value value{};
    std::vector<Term> children{};
    std::vector<Operator> operators{};
};

class Names;

/// As `Expression::evaluate`, but an Error does not name the source.
[[nodiscard]] Value evaluate_term(const Term& term, Names& names);

}  // namespace sluice::bpmn

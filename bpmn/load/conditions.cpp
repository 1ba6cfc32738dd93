#include "bpmn/load/conditions.h"

#include "bpmn/error.h"
#include "bpmn/expression/path/condition.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {

Expression condition_of(std::string_view text, const Element& at, Problems& problems) {
    if (!is_path_condition(text)) return Expression(text);
    try {
        return path_condition(text);
    } catch (const Error& error) {
        problems.add(at, "the condition {} cannot be read: {}", quote(text), error.what());
        // A stand-in, so that a missing condition is not reported as well.
        return Expression(text);
    }
}

Expression child_condition(const Element& parent, std::string_view tag, Problems& problems) {
    const Element* child = parent.child(tag);
    return child ? condition_of(child->text, *child, problems) : Expression();
}

}  // namespace sluice::bpmn

#include "bpmn/analysis/review.h"
#include "bpmn/expression/parser.h"
#include "bpmn/expression/path/condition.h"
#include "bpmn/load/outline.h"
#include "bpmn/load/parts.h"
#include "bpmn/load/scripts.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

bool has_expression(std::string_view text) {
    return text.find("${") != std::string_view::npos || text.find("#{") != std::string_view::npos;
}

/// Empty if the element does all that it seems to.
std::string_view shortfall_of(const Element& element) {
    if (element.is("complexGateway")) return "a complex gateway runs as an exclusive one";
    if (element.is("conditionExpression") && !element.text.empty() && !has_expression(element.text) &&
        !is_path_condition(element.text) && !is_script_condition(element)) {
        return "this flow will fail: a condition must be written as ${...} or as a path, such as $.amount < 5";
    }
    if (element.parent->is("endEvent") &&
        is_one_of(element.name, {"messageEventDefinition", "signalEventDefinition", "compensateEventDefinition"})) {
        return "this end event throws nothing; put an intermediate throw event before it";
    }
    if (element.parent->name.ends_with("putAssociation") &&
        (element.is("assignment") || element.is("transformation"))) {
        return "a data association copies no value";
    }
    if (is_activity(element) && !(is_one_of(element.get("startQuantity"), {"", "0", "1"}) &&
                                  is_one_of(element.get("completionQuantity"), {"", "0", "1"}))) {
        return "startQuantity and completionQuantity have no effect";
    }
    if (element.space == Space::Vendor && element.name == "formData") {
        return "formData is neither shown nor checked; use formProperty";
    }
    return "";
}

}  // namespace

std::vector<std::string_view> expressions_in(const Element& element) {
    std::vector<std::string_view> found;
    if (element.space != Space::Bpmn && element.space != Space::Vendor) return found;
    for (const Attribute& attribute : element.attributes) {
        const bool is_read = attribute.space != Space::Foreign && attribute.name != "stringValue";
        if (is_read && has_expression(attribute.value)) found.emplace_back(attribute.value);
    }
    const bool is_prose = is_one_of(element.name, {"text", "string", "script", "value"}) || element.has("language") ||
                          (element.is("documentation") && !element.parent->is("userTask"));
    if (!is_prose && has_expression(element.text)) found.emplace_back(element.text);
    return found;
}

std::vector<Finding> review_text(const Element& process) {
    std::vector<Finding> warnings;
    process.walk([&](const Element& element) {
        if (const std::string_view text = shortfall_of(element); !text.empty()) {
            warnings.push_back(finding_at(element, text));
        }
        for (const std::string_view source : expressions_in(element)) {
            try {
                static_cast<void>(parse_expression(trim(source)));
            } catch (const Error& error) {
                warnings.push_back(finding_at(
                    element, fmt::format("the expression {} cannot be read: {}", quote(source), error.what())));
            }
        }
    });
    return warnings;
}

}  // namespace sluice::bpmn

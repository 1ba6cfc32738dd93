#include "bpmn/load/delegates.h"

#include <re2/re2.h>

#include "bpmn/load/parts.h"

namespace sluice::bpmn {
namespace {

/// An expression that gives exactly this text: Flowable does not evaluate a field's `string`.
Expression literal(std::string_view text) {
    std::string escaped;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (is_one_of(text.substr(at, 2), {"${", "#{"})) escaped += '\\';
        escaped += text[at];
    }
    return expression_of(escaped);
}

}  // namespace

Fields read_fields(const Element& owner) {
    Fields fields;
    for (const Element* field :
         owner.space == Space::Bpmn ? owner.extensions("field") : owner.all("field", Space::Vendor)) {
        const auto text_of = [&](std::string_view attribute, std::string_view tag) {
            return field->has(attribute) ? field->get(attribute) : field->child_text(tag, Space::Vendor);
        };
        Expression value = expression_of(text_of("expression", "expression"));
        if (!value) value = literal(text_of("stringValue", "string"));
        if (value) fields[field->get("name")] = std::move(value);
    }
    return fields;
}

bool names_delegate(const Element& element) { return element.has("class") || element.has("delegateExpression"); }

Delegate read_delegate(const Element& element) {
    static const RE2 bare_name(R"([$#]\{\s*([\pL_$][\pL\w$]*)\s*\})");
    Delegate delegate{{read_fields(element)}, element.get("class"), {}, {}};
    if (!delegate.class_name.empty()) return delegate;
    delegate.expression = Expression(element.get("delegateExpression"));
    RE2::FullMatch(delegate.expression.source(), bare_name, &delegate.bean);
    return delegate;
}

}  // namespace sluice::bpmn

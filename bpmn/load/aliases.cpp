#include "bpmn/load/aliases.h"

#include <re2/re2.h>

#include "bpmn/load/expanded.h"

namespace sluice::bpmn {
namespace {

void resolve_delegate(Element& element, const Aliases& aliases) {
    const auto alias = aliases.find(element.has("class") ? element.get("class") : bean_of(element));
    if (alias == aliases.end()) return;
    for (Attribute& attribute : element.attributes) {
        if (attribute.name != "class" && attribute.name != "delegateExpression") continue;
        attribute.name = "delegateExpression";
        attribute.value = "${" + alias->second + "}";
    }
}

void resolve_strategy(Attribute& skip, const Aliases& aliases) {
    static const RE2 call(R"((?s)\s*[$#]\{\s*(\w+)(\s*\..*))");
    std::string bean;
    std::string rest;
    if (!RE2::FullMatch(skip.value, call, &bean, &rest)) return;
    if (const auto alias = aliases.find(bean); alias != aliases.end()) skip.value = "${" + alias->second + rest;
}

}  // namespace

void resolve_aliases(Element& element, const Aliases& aliases) {
    resolve_delegate(element, aliases);
    for (Attribute& attribute : element.attributes) {
        if (attribute.name == "skipExpression") resolve_strategy(attribute, aliases);
    }
    for (Element& child : element.children) resolve_aliases(child, aliases);
}

}  // namespace sluice::bpmn

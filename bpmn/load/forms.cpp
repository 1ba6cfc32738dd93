#include "bpmn/load/forms.h"

#include <re2/re2.h>

#include "bpmn/load/parts.h"

namespace sluice::bpmn {
namespace {

std::string variable_of(const Element& element) {
    static const RE2 lone_name(R"([$#]\{\s*([\pL_][\pL\pN_]*)\s*\})");
    if (element.has("variable")) return element.get("variable");
    if (!element.has("expression")) return element.get("id");
    std::string name;
    return RE2::FullMatch(element.get("expression"), lone_name, &name) ? name : "";
}

FormProperty read_property(const Element& element) {
    FormProperty property{.id = element.get("id"),
                          .name = element.find("name"),
                          .type = element.get("type"),
                          .variable = variable_of(element),
                          .default_value = expression_of(element.get("default")),
                          .readable = element.flag("readable", true),
                          .writable = element.flag("writable", true),
                          .required = element.flag("required")};
    if (!element.has("variable")) property.expression = expression_of(element.get("expression"));
    if (property.type == "date") {
        property.date_pattern = element.has("datePattern") ? element.get("datePattern") : "dd/MM/yyyy";
    }
    for (const Element* choice : element.all("value", Space::Vendor)) {
        if (property.type == "enum") property.choices.emplace_back(choice->get("id"), choice->find("name"));
    }
    return property;
}

}  // namespace

std::vector<FormProperty> read_form(const Element& element) {
    std::vector<FormProperty> form;
    for (const Element* property : element.extensions("formProperty")) {
        if (property->has("id")) form.push_back(read_property(*property));
    }
    return form;
}

}  // namespace sluice::bpmn

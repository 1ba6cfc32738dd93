#include "bpmn/load/xml.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {

std::optional<std::string> Element::find(Space in, std::string_view attribute) const {
    for (const Attribute& candidate : attributes) {
        if (candidate.space == in && candidate.name == attribute) return candidate.value;
    }
    return std::nullopt;
}

std::optional<std::string> Element::find(std::string_view attribute) const {
    if (auto plain = find(Space::None, attribute)) return plain;
    return find(Space::Vendor, attribute);
}

std::string Element::get(std::string_view attribute) const { return std::string(trim(find(attribute).value_or(""))); }

bool Element::flag(std::string_view attribute, bool fallback) const {
    if (!has(attribute)) return fallback;
    const std::string value = to_lower(get(attribute));
    return fallback ? value != "false" && value != "0" : value == "true" || value == "1";
}

std::string Element::reference(std::string_view attribute) const { return std::string(local_part(get(attribute))); }

std::vector<const Element*> Element::all(std::string_view tag, Space in) const {
    std::vector<const Element*> found;
    for (const Element& inner : children) {
        if (inner.space == in && inner.name == tag) found.push_back(&inner);
    }
    return found;
}

const Element* Element::child(std::string_view tag, Space in) const {
    const auto found = all(tag, in);
    return found.empty() ? nullptr : found.front();
}

std::string Element::child_text(std::string_view tag, Space in) const {
    const Element* found = child(tag, in);
    return found ? found->text : "";
}

std::vector<const Element*> Element::extensions(std::string_view tag, Space in) const {
    std::vector<const Element*> found;
    for (const Element* holder : all("extensionElements")) {
        const auto held = holder->all(tag, in);
        found.insert(found.end(), held.begin(), held.end());
    }
    return found;
}

const Element* Element::extension(std::string_view tag, Space in) const {
    const auto found = extensions(tag, in);
    return found.empty() ? nullptr : found.front();
}

std::string Element::extension_text(std::string_view tag) const {
    const Element* found = extension(tag);
    return found ? found->text : "";
}

}  // namespace sluice::bpmn

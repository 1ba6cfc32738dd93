#include "bpmn/templates/entry.h"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "bpmn/error.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn::templates {
namespace {

[[noreturn]] void refuse(std::string_view place, std::string_view expected, const Json& found) {
    fail(Fault::Invalid, "Expected {} for {}, found {}", expected, place.empty() ? "the template" : place,
         quote(to_text(found)));
}

std::string text_of(const Json& value, std::string_view place) {
    if (value.is_number_integer()) return to_text(value);
    if (!value.is_string()) refuse(place, "a text", value);
    return value.get<std::string>();
}

}  // namespace

Entry::Entry(const Json& object, std::string place) : object_(&object), place_(std::move(place)) {
    if (!object.is_object()) refuse(place_, "an object", object);
}

std::string Entry::place_of(std::string_view name) const {
    return place_.empty() ? std::string(name) : fmt::format("{}.{}", place_, name);
}

const Json* Entry::find(std::string_view name) const {
    const auto found = object_->find(name);
    return found == object_->end() || found->is_null() ? nullptr : &*found;
}

std::string Entry::text(std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names) {
        const Json* value = find(name);
        if (value && *value != "") return text_of(*value, place_of(name));
    }
    return "";
}

std::string Entry::required_text(std::string_view name) const {
    std::string value = text({name});
    if (value.empty()) fail(Fault::Invalid, "{} is required", place_of(name));
    return value;
}

std::optional<bool> Entry::flag(std::string_view name) const {
    const Json* value = find(name);
    if (!value) return std::nullopt;
    if (!value->is_boolean()) refuse(place_of(name), "true or false", *value);
    return value->get<bool>();
}

std::optional<Entry> Entry::object(std::string_view name) const {
    const Json* value = find(name);
    return value ? std::optional(Entry(*value, place_of(name))) : std::nullopt;
}

std::vector<Entry> Entry::objects(std::string_view name) const {
    std::vector<Entry> entries;
    const Json* list = find(name);
    if (!list) return entries;
    if (!list->is_array()) refuse(place_of(name), "a list", *list);
    for (const Json& each : *list) entries.emplace_back(each, fmt::format("{}[{}]", place_of(name), entries.size()));
    return entries;
}

std::vector<std::string> Entry::texts(std::string_view name) const {
    std::vector<std::string> values;
    // The library walks a scalar as a list of one.
    if (const Json* list = find(name)) {
        for (const Json& each : *list) values.push_back(text_of(each, place_of(name)));
    }
    return values;
}

DrawnNode read_node(const Entry& entry) {
    DrawnNode node{entry.required_text("id"), entry.text({"name"})};
    node.default_edge = entry.text({"defaultFlow"});
    for (const std::string_view name : {"assignee", "candidateUsers", "candidateGroups", "formKey"}) {
        std::string value = fmt::format("{}", fmt::join(entry.texts(name), ","));
        if (!value.empty()) node.assignment.emplace_back(name, std::move(value));
    }
    return node;
}

DrawnEdge read_edge(const Entry& entry) {
    return {.id = entry.text({"id"}),
            .name = entry.text({"name"}),
            .condition = std::string(trim(entry.text({"condition", "conditionExpression"}))),
            .is_default = entry.flag("default").value_or(false)};
}

DrawnNode::Type type_named(std::string_view word) {
    using Type = DrawnNode::Type;
    static const std::map<std::string, Type> types{
        {"start", Type::Start},
        {"startevent", Type::Start},
        {"end", Type::End},
        {"endevent", Type::End},
        {"parallel", Type::Parallel},
        {"parallelgateway", Type::Parallel},
        {"exclusive", Type::Exclusive},
        {"exclusivegateway", Type::Exclusive},
        {"inclusive", Type::Inclusive},
        {"inclusivegateway", Type::Inclusive},
    };
    const auto found = types.find(to_lower(word));
    return found == types.end() ? Type::Task : found->second;
}

}  // namespace sluice::bpmn::templates

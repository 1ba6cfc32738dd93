#include "api/body.h"

#include <charconv>
#include <nlohmann/json.hpp>

#include "bpmn/error.h"
#include "bpmn/value/text.h"

namespace sluice::api {
namespace {

[[noreturn]] void expected(std::string_view what, std::string_view name, const Json& found) {
    fail(Fault::Invalid, "Expected {} for '{}', found {}", what, name, abbreviate(to_text(found), 60));
}

std::string scalar_text(const Json& json, std::string_view name) {
    if (json.is_structured()) expected("a text", name, json);
    return json.is_string() ? json.get<std::string>() : to_text(json);
}

}  // namespace

Body::Body(std::string_view text)
    : document_(std::make_shared<const Json>(trim(text).empty() ? Json::object() : parse_json(text))),
      object_(document_.get()) {
    if (!object_->is_object()) expected("a JSON object", "the body", *object_);
}

Body::Body(std::shared_ptr<const Json> document, const Json& object)
    : document_(std::move(document)), object_(&object) {}

std::vector<Body> Body::array(std::string_view text) {
    const auto document = std::make_shared<const Json>(parse_json(text));
    return elements(document, *document, "the body");
}

std::vector<Body> Body::elements(const std::shared_ptr<const Json>& document, const Json& array,
                                 std::string_view name) {
    if (!array.is_array()) expected("a list", name, array);
    std::vector<Body> bodies;
    bodies.reserve(array.size());
    for (const Json& element : array) {
        if (!element.is_object()) expected("a list of objects", name, element);
        bodies.push_back({document, element});
    }
    return bodies;
}

bool Body::has(std::string_view name) const { return object_->contains(name); }

const Json* Body::find(std::string_view name) const {
    const auto found = object_->find(name);
    return found == object_->end() || found->is_null() ? nullptr : &*found;
}

Text Body::text(std::string_view name) const {
    const Json* json = find(name);
    return json ? Text(scalar_text(*json, name)) : std::nullopt;
}

std::string Body::required_text(std::string_view name) const {
    Text given = text(name);
    if (!given) fail(Fault::Invalid, "'{}' is required", name);
    return std::move(*given);
}

bool Body::flag(std::string_view name) const {
    const std::string given = text(name).value_or("false");
    if (given != "true" && given != "false") expected("true or false", name, *find(name));
    return given == "true";
}

std::optional<int> Body::integer(std::string_view name) const {
    const Text given = text(name);
    if (!given) return std::nullopt;
    int number = 0;
    const auto [end, error] = std::from_chars(given->data(), given->data() + given->size(), number);
    if (error != std::errc() || end != given->data() + given->size()) expected("a whole number", name, *find(name));
    return number;
}

runtime::MaybeTime Body::time(std::string_view name) const {
    const Json* json = find(name);
    if (!json) return std::nullopt;
    // Milliseconds since 1970, up to the year 9999.
    if (json->is_number_unsigned() && *json < 253'402'300'800'000) return Time(Duration(json->get<std::int64_t>()));
    const runtime::MaybeTime parsed = parse_time(scalar_text(*json, name));
    if (!parsed) expected("an ISO 8601 date", name, *json);
    return parsed;
}

std::vector<std::string> Body::texts(std::string_view name) const {
    std::vector<std::string> all;
    const Json* json = find(name);
    if (!json) return all;
    if (!json->is_array()) expected("a list", name, *json);
    for (const Json& element : *json) {
        if (element.is_null()) expected("a list with no null", name, *json);
        all.push_back(scalar_text(element, name));
    }
    return all;
}

std::vector<Body> Body::objects(std::string_view name) const {
    const Json* json = find(name);
    return json ? elements(document_, *json, name) : std::vector<Body>();
}

Value Body::value(std::string_view name) const {
    const Json* json = find(name);
    return json ? Value::of_json(*json) : Value();
}

Value Body::value(std::string_view name, Type type) const {
    const Json* json = find(name);
    return json ? Value::of_json(*json, type) : Value();
}

std::vector<std::pair<std::string, Value>> Body::members() const {
    std::vector<std::pair<std::string, Value>> all;
    for (const auto& [name, json] : object_->items()) all.emplace_back(name, Value::of_json(json));
    return all;
}

}  // namespace sluice::api

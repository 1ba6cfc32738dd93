#include <charconv>
#include <nlohmann/json.hpp>

#include "bpmn/error.h"
#include "bpmn/load/parts.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

template <typename Number>
std::optional<Value> number_from(std::string_view text, Value (*make)(Number)) {
    if (text.starts_with('+')) text.remove_prefix(1);
    Number number{};
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, number);
    if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
    return make(number);
}

/// Empty if the text is not of that type.
std::optional<Value> value_from(const std::string& text, std::string_view type) {
    if (text.empty()) return Value();
    if (type == "int") return number_from(text, Value::integer);
    if (type == "long") return number_from(text, Value::long_integer);
    if (type == "double") return number_from(text, Value::real);
    if (type == "boolean") return Value::boolean(to_lower(text) == "true");
    if (type == "datetime") {
        const auto time = parse_time(text);
        return time ? std::optional(Value::date(*time)) : std::nullopt;
    }
    if (type == "json") {
        try {
            return Value::of_json(parse_json(text), Type::Json);
        } catch (const Error&) {
            return std::nullopt;
        }
    }
    return Value::string(text);
}

}  // namespace

std::vector<DataObject> read_data_objects(const Element& container, Problems& problems) {
    std::vector<DataObject> objects;
    for (const Element* element : container.all("dataObject")) {
        // Only a prefixed reference such as xsd:int is a type to Flowable. Without a prefix the value is a string.
        const bool typed = element->get("itemSubjectRef").find(':') != std::string::npos;
        const std::string type = typed ? element->reference("itemSubjectRef") : "string";
        const std::string text = element->extension_text("value");
        const bool known = is_one_of(type, {"string", "int", "long", "double", "boolean", "datetime", "json"});
        if (!known && text.empty()) continue;  // A drawing of some document, which Flowable makes no variable for.

        if (!element->has("name")) problems.add(*element, "a data object needs a name");
        if (auto value = value_from(text, type)) {
            objects.push_back({element->get("name"), std::move(*value)});
        } else {
            problems.add(*element, "the value '{}' is not of the type {}", text, type);
        }
    }
    return objects;
}

}  // namespace sluice::bpmn

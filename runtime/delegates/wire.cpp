#include "runtime/delegates/wire.h"

#include <nlohmann/json.hpp>

#include "bpmn/value/base64.h"
#include "bpmn/value/decimal.h"
#include "runtime/delegates/foreign.h"

namespace sluice::runtime::wire {
namespace {

constexpr std::string_view collection = "collection";

bool is_binary(Type type) { return type == Type::Bytes || type == Type::Serializable; }

bool is_held_as_number(Type type) {
    return (type >= Type::Boolean && type <= Type::Long) || (type >= Type::Date && type <= Type::LocalDateTime);
}

void write_object(JsonWriter& out, const Value& value, const Objects* objects) {
    if (const std::optional<Holder> holder = objects ? objects->holder_of(value) : std::nullopt)
        return write(out, *holder);
    const std::string_view bean = bean_name(value);
    if (bean.empty())
        fail(Fault::Execution, "Of the engine's objects, only an execution or a task can be given to Java");
    out.begin_array().value("bean").value(bean).end_array();
}

}  // namespace

void write(JsonWriter& out, const Value& value, const Objects* objects) {
    const Type type = value.type();
    if (value.is_leaf()) return write(out, value.plain());
    if (type == Type::Object) return write_object(out, value, objects);
    out.begin_array().value(value.is_collection() ? collection : value.is_null() ? "null" : rest_name(type));
    if (value.is_null()) {
        out.null();
    } else if (type == Type::Double) {
        out.value(value.real());
    } else if (is_held_as_number(type)) {
        out.value(value.number());
    } else {
        out.value(is_binary(type) ? to_base64(value.text()) : value.text());
    }
    out.end_array();
}

void write(JsonWriter& out, Holder holder) {
    out.begin_array().value(holder.task ? "task" : "execution").value(holder.id()).end_array();
}

void write(JsonWriter& out, const NamedValues& values) {
    out.begin_object();
    for (const auto& [name, value] : values) write(out.key(name), value);
    out.end_object();
}

Value read(const Json& pair) {
    const auto& name = pair.at(0).get_ref<const std::string&>();
    const Json& content = pair.at(1);
    if (name == "null" || name == "execution" || name == "task") return {};
    if (name == collection || name == "json") {
        return Value::of_json(parse_json(content.get_ref<const std::string&>())).as_collection(name == collection);
    }
    const Type type = type_named(name);
    if (is_held_as_number(type)) return Value::of_number(type, content.get<std::int64_t>());
    if (is_binary(type)) return Value::of_text(type, from_base64(content.get_ref<const std::string&>()).value_or(""));
    if (type == Type::Double && content.is_string())
        return Value::real(parse_double(content.get<std::string>()).value_or(0));
    return Value::of_json(content, type);
}

std::vector<Value> read_all(const Json& pairs) {
    std::vector<Value> values;
    values.reserve(pairs.size());
    for (const Json& pair : pairs) values.push_back(read(pair));
    return values;
}

NamedValues read_named(const Json& message, const char* name) {
    NamedValues values;
    if (!message.contains(name)) return values;
    for (const auto& member : message.at(name).items()) values.emplace_back(member.key(), read(member.value()));
    return values;
}

Text text(const Json& message, const char* name) {
    const auto found = message.find(name);
    return found == message.end() || found->is_null() ? Text() : found->get<std::string>();
}

Text lent_class(const Value& value) {
    constexpr std::string_view mark = "loan:";
    if (value.type() != Type::Serializable || !value.text().starts_with(mark)) return std::nullopt;
    return value.text().substr(mark.size(), value.text().find(' ') - mark.size());
}

}  // namespace sluice::runtime::wire

#include "compat/importer/values.h"

#include <chrono>
#include <map>
#include <nlohmann/json.hpp>

#include "bpmn/error.h"
#include "bpmn/value/json_writer.h"
#include "compat/importer/java_serialization.h"

namespace sluice::importer {
namespace {

enum class Held { Nowhere, Number, Midnight, Real, Text, Json, Bytes, EmptyList };

const std::map<std::string_view, std::pair<Held, Type>> types{
    {"null", {Held::Nowhere, Type::Null}},
    {"boolean", {Held::Number, Type::Boolean}},
    {"short", {Held::Number, Type::Short}},
    {"integer", {Held::Number, Type::Integer}},
    {"long", {Held::Number, Type::Long}},
    {"date", {Held::Number, Type::Date}},
    {"jodadatetime", {Held::Number, Type::Date}},
    {"instant", {Held::Number, Type::Instant}},
    {"localdate", {Held::Number, Type::LocalDate}},
    {"jodadate", {Held::Midnight, Type::LocalDate}},
    {"localdatetime", {Held::Number, Type::LocalDateTime}},
    {"double", {Held::Real, Type::Double}},
    {"string", {Held::Text, Type::String}},
    {"uuid", {Held::Text, Type::Uuid}},
    {"biginteger", {Held::Text, Type::BigInteger}},
    {"bigdecimal", {Held::Text, Type::BigDecimal}},
    {"json", {Held::Json, Type::Json}},
    {"longJson", {Held::Json, Type::Json}},
    {"emptyCollection", {Held::EmptyList, Type::Json}},
    {"bytes", {Held::Bytes, Type::Bytes}},
    {"longString", {Held::Bytes, Type::Serializable}},
    {"serializable", {Held::Bytes, Type::Serializable}},
};

void notice(const Selection& row, std::string_view what, Remarks& notices) {
    notices.add(fmt::format("The variable '{}' {}", row.word("name_"), what), row.word("id_"));
}

/// Flowable keeps a Joda date as the moment at which that day begins in its own zone.
Value day_beginning_at(Duration moment, const bpmn::Zone& zone) {
    const auto day = std::chrono::floor<std::chrono::days>(zone.to_wall(Time(moment)));
    return Value::of_number(Type::LocalDate, day.time_since_epoch().count());
}

Value json_value(const Selection& row, Remarks& notices) {
    std::optional<std::string> text = row.text("text_");
    if (!text) text = row.content("bytearray_id_");
    if (!text) return {};
    try {
        return Value::of_json(parse_json(*text), Type::Json);
    } catch (const Error&) {
        notice(row, "is damaged or too deeply nested JSON, and is kept as bytes", notices);
        return Value::of_text(Type::Bytes, std::move(*text));
    }
}

Value binary_value(const Selection& row, Type type, Remarks& notices) {
    std::optional<std::string> bytes = row.content("bytearray_id_");
    if (!bytes) return {};
    if (type == Type::Serializable) {
        if (std::optional<Value> data = read_serialized(*bytes)) return std::move(*data);
        notice(row, "is a Java object, which only Java code can read", notices);
    }
    return Value::of_text(type, std::move(*bytes));
}

Value foreign_value(const Selection& row, std::string_view type, Remarks& notices) {
    std::optional<std::string> bytes = row.content("bytearray_id_");
    // The engine's own types are the business of the translation of running work.
    if (!type.starts_with("bpmn")) {
        notice(row, fmt::format("has the type '{}', and is kept as {}", type, bytes ? "bytes" : "JSON of its columns"),
               notices);
    }
    if (bytes) return Value::of_text(Type::Bytes, std::move(*bytes));
    JsonWriter out;
    out.begin_object().field("type", type).field("text", row.text("text_")).field("text2", row.text("text2_"));
    out.field("long", row.cell("long_").as<std::optional<std::int64_t>>());
    out.field("double", row.cell("double_").as<std::optional<double>>());
    return Value::of_text(Type::Json, out.end_object().take());
}

}  // namespace

bool is_known_type(std::string_view flowable_type) { return types.contains(flowable_type); }

Value read_value(const Selection& row, std::string_view flowable_type, Remarks& notices) {
    const auto found = types.find(flowable_type);
    if (found == types.end()) return flowable_type.empty() ? Value() : foreign_value(row, flowable_type, notices);
    const auto [held, type] = found->second;
    const Cell cell = row.cell(held == Held::Text ? "text_" : held == Held::Real ? "double_" : "long_");
    switch (held) {
        case Held::Number: return cell.is_null() ? Value() : Value::of_number(type, cell.number());
        case Held::Midnight:
            return cell.is_null() ? Value() : day_beginning_at(Duration(cell.number()), row.source().zone());
        case Held::Real: return cell.is_null() ? Value() : Value::real(cell.as<double>());
        case Held::Text: return cell.is_null() ? Value() : Value::of_text(type, cell.text());
        case Held::Json: return json_value(row, notices);
        case Held::EmptyList: return Value::of_text(type, "[]").as_collection(true);
        case Held::Bytes: return binary_value(row, type, notices);
        case Held::Nowhere: break;
    }
    return {};
}

}  // namespace sluice::importer

#include <algorithm>
#include <compare>
#include <map>
#include <nlohmann/json.hpp>

#include "bpmn/error.h"
#include "bpmn/expression/coerce.h"
#include "bpmn/expression/operators.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

bool is_same_tree(const Json& left, const Json& right) {
    if (!left.is_structured()) return !right.is_structured() && Value::of_json(left) == Value::of_json(right);
    if (left.type() != right.type() || left.size() != right.size()) return false;
    if (left.is_array()) return std::equal(left.begin(), left.end(), right.begin(), is_same_tree);
    std::map<std::string_view, const Json*> members;
    for (const auto& [name, member] : right.get_ref<const Json::object_t&>()) members.emplace(name, &member);
    const auto& object = left.get_ref<const Json::object_t&>();
    return std::all_of(object.begin(), object.end(), [&](const auto& member) {
        const auto other = members.find(member.first);
        return other != members.end() && is_same_tree(member.second, *other->second);
    });
}

bool either_is(Type type, const Value& left, const Value& right) { return left.type() == type || right.type() == type; }

/// The order of two values of which at least one is a number, in the widest type that either has.
std::partial_ordering order_numbers(const Value& left, const Value& right) {
    if (either_is(Type::BigDecimal, left, right)) return to_decimal(left).compare(to_decimal(right)) <=> 0;
    if (either_is(Type::Double, left, right)) return to_double(left) <=> to_double(right);
    if (either_is(Type::BigInteger, left, right)) return to_big_integer(left).compare(to_big_integer(right)) <=> 0;
    return to_long(left) <=> to_long(right);
}

/// Java orders UUIDs as two signed longs.
std::pair<std::int64_t, std::int64_t> uuid_halves(std::string hex) {
    std::erase(hex, '-');
    return {std::stoull(hex.substr(0, 16), nullptr, 16), std::stoull(hex.substr(16), nullptr, 16)};
}

std::partial_ordering order(const Value& left, const Value& right) {
    if (left.is_number() || right.is_number()) return order_numbers(left, right);
    if (either_is(Type::String, left, right)) return compare_utf16(left.to_string(), right.to_string()) <=> 0;
    if (left.type() == right.type()) {
        switch (left.type()) {
            case Type::Null:
            case Type::Boolean:
            case Type::Date:
            case Type::Instant:
            case Type::LocalDate:
            case Type::LocalDateTime: return left.number() <=> right.number();
            case Type::Uuid: return uuid_halves(left.text()) <=> uuid_halves(right.text());
            default:
                // What has no order still ranks level with its very self.
                if (left.type() == Type::Json ? &left.json() == &right.json() : left == right) return 0 <=> 0;
        }
    }
    fail(Fault::Execution, "cannot order {} and {}", describe(left), describe(right));
}

bool equals(const Value& left, const Value& right) {
    if (either_is(Type::Double, left, right) && !either_is(Type::BigDecimal, left, right)) {
        // By their bits: NaN equals itself, and the two zeros differ.
        return Value::real(to_double(left)) == Value::real(to_double(right));
    }
    if (left.is_number() || right.is_number()) return std::is_eq(order_numbers(left, right));
    if (either_is(Type::Boolean, left, right)) return to_boolean(left) == to_boolean(right);
    if (left.type() != right.type() && either_is(Type::String, left, right)) {
        return left.to_string() == right.to_string();
    }
    return is_same(left, right);
}

}  // namespace

bool compare(Operator op, const Value& left, const Value& right) {
    if (left.is_null() != right.is_null()) return op == Operator::NotEqual;
    switch (op) {
        case Operator::Equal: return equals(left, right);
        case Operator::NotEqual: return !equals(left, right);
        case Operator::Less: return std::is_lt(order(left, right));
        case Operator::Greater: return std::is_gt(order(left, right));
        // As negations, these two hold for NaN, as they do in JUEL.
        case Operator::LessOrEqual: return !std::is_gt(order(left, right));
        default: return !std::is_lt(order(left, right));
    }
}

bool is_empty(const Value& value) {
    switch (value.type()) {
        case Type::Null: return true;
        case Type::String:
        case Type::Bytes: return value.text().empty();
        case Type::Json: return value.size() == 0;
        default: return false;
    }
}

bool is_same(const Value& left, const Value& right) {
    if (left.type() == Type::Json && right.type() == Type::Json) return is_same_tree(left.json(), right.json());
    return left == right;
}

}  // namespace sluice::bpmn

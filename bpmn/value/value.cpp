#include "bpmn/value/value.h"

#include <bit>
#include <cmath>
#include <limits>
#include <mutex>
#include <nlohmann/json.hpp>

#include "bpmn/value/decimal.h"

namespace sluice {

/// A text or a JSON tree. The other form is made when it is first needed.
class Value::Shared {
public:
    explicit Shared(std::string text) : text_(std::move(text)) {}
    explicit Shared(std::shared_ptr<const Json> tree) : from_tree_(true), tree_(std::move(tree)) {}

    const std::string& text() const {
        if (from_tree_) std::call_once(converted_, [this] { text_ = to_text(*tree_); });
        return text_;
    }

    const std::shared_ptr<const Json>& tree() const {
        if (!from_tree_) std::call_once(converted_, [this] { tree_ = std::make_shared<Json>(parse_json(text_)); });
        return tree_;
    }

    bool is_array() const { return from_tree_ ? tree_->is_array() : text_.starts_with('['); }

private:
    bool from_tree_ = false;
    mutable std::once_flag converted_;
    mutable std::string text_;
    mutable std::shared_ptr<const Json> tree_;
};

Value::Value(Type type, std::int64_t number, std::shared_ptr<const Shared> shared)
    : type_(type), number_(number), shared_(std::move(shared)) {}

Value Value::boolean(bool flag) { return of_number(Type::Boolean, flag ? 1 : 0); }

Value Value::integer(std::int32_t number) { return of_number(Type::Integer, number); }

Value Value::long_integer(std::int64_t number) { return of_number(Type::Long, number); }

Value Value::real(double number) {
    // One NaN for all, so that equal bits mean equal values.
    if (std::isnan(number)) number = std::numeric_limits<double>::quiet_NaN();
    return {Type::Double, std::bit_cast<std::int64_t>(number), nullptr};
}

Value Value::string(std::string text) { return of_text(Type::String, std::move(text)); }

Value Value::date(Time time) { return of_number(Type::Date, time.time_since_epoch().count()); }

Value Value::object(Object& object) { return {Type::Object, std::bit_cast<std::intptr_t>(&object), nullptr}; }

Value Value::of_number(Type type, std::int64_t number) { return {type, number, nullptr}; }

Value Value::of_text(Type type, std::string text) { return {type, 0, std::make_shared<Shared>(std::move(text))}; }

Value Value::of_tree(std::shared_ptr<const Json> tree) {
    return {Type::Json, 0, std::make_shared<Shared>(std::move(tree))};
}

bool Value::is_number() const { return type_ >= Type::Short && type_ <= Type::BigDecimal; }

double Value::real() const {
    if (type_ == Type::Double) return std::bit_cast<double>(number_);
    return shared_ ? parse_double(text()).value_or(0) : static_cast<double>(number_);
}

const std::string& Value::text() const {
    static const std::string none;
    return shared_ ? shared_->text() : none;
}

const Json& Value::json() const { return *shared_->tree(); }

Object& Value::object() const { return *std::bit_cast<Object*>(static_cast<std::intptr_t>(number_)); }

bool Value::is_list() const { return type_ == Type::Json && shared_->is_array(); }

std::size_t Value::size() const { return type_ == Type::Json ? json().size() : 0; }

Value Value::at(std::size_t index) const { return part(json().at(index)); }

Value Value::part(const Json& node) const {
    return node.is_structured() ? of_tree({shared_->tree(), &node}).as_collection(collection_) : of_json(node);
}

Value Value::as_collection(bool collection) const {
    Value marked = *this;
    marked.collection_ = collection && type_ == Type::Json;
    return marked;
}

Value Value::node(const Json& inside) const {
    Value result = of_tree({shared_->tree(), &inside});
    result.number_ = inside.is_structured() ? 0 : 1;
    result.collection_ = collection_;
    return result;
}

Value Value::missing_node() {
    const Value holder = of_tree(std::make_shared<Json>(Json::value_t::discarded));
    return holder.node(holder.json());
}

Value Value::plain() const {
    if (!is_leaf()) return *this;
    return json().is_discarded() ? Value() : of_json(json());
}

bool Value::operator==(const Value& other) const {
    return type_ == other.type_ && number_ == other.number_ && (shared_ == other.shared_ || text() == other.text());
}

}  // namespace sluice

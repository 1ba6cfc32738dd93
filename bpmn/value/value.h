#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bpmn/value/json.h"
#include "bpmn/value/time.h"

namespace sluice {

class JsonWriter;
class Value;

/// Something of the engine's that an expression may use, such as `execution` or `task`.
class Object {
public:
    virtual ~Object() = default;
    /// Both throw Fault::Execution for a name that the object does not have.
    virtual Value property(std::string_view name) = 0;
    virtual Value call(std::string_view method, std::span<const Value> arguments) = 0;
    /// For languages in which a method is looked up as a property.
    [[nodiscard]] virtual bool has_method(std::string_view /*name*/) const { return false; }
};

/// Flowable's variable types, and `Object`, which lives only while an expression is evaluated.
enum class Type : std::uint8_t {
    Null,
    Boolean,
    Short,
    Integer,
    Long,
    Double,
    BigInteger,
    BigDecimal,
    String,
    Date,
    Instant,
    LocalDate,
    LocalDateTime,
    Uuid,
    Json,
    Bytes,
    Serializable,
    Object,
};

/// An immutable value. Copies are cheap: long texts and JSON are shared. Safe to read from many threads.
class Value {
public:
    Value() = default;

    static Value boolean(bool flag);
    static Value integer(std::int32_t number);
    static Value long_integer(std::int64_t number);
    static Value real(double number);
    static Value string(std::string text);
    static Value date(Time time);
    static Value object(Object& object);
    /// A type held as a number: Boolean (0 or 1), Short, Integer, Long, Date, Instant and LocalDateTime (milliseconds
    /// since 1970, UTC), LocalDate (days since 1970).
    static Value of_number(Type type, std::int64_t number);
    /// A type held as text: String, BigInteger, BigDecimal, Uuid, Json (compact), Bytes, Serializable. The text is
    /// trusted to be what `text()` gave for that type.
    static Value of_text(Type type, std::string text);
    /// An object or array is a Json collection; a scalar takes the narrowest of Integer, Long and BigInteger, or its
    /// own type.
    static Value of_json(const Json& json);
    /// Converts what a client sent with a declared type. Throws Fault::Invalid if it is not of that type or does not
    /// fit it. A JSON null is Null whatever the type.
    static Value of_json(const Json& json, Type type);

    [[nodiscard]] Type type() const { return type_; }
    [[nodiscard]] bool is_null() const { return type_ == Type::Null; }
    /// Short, Integer, Long, Double, BigInteger or BigDecimal.
    [[nodiscard]] bool is_number() const;

    /// For the types of `of_number`.
    [[nodiscard]] std::int64_t number() const { return number_; }
    /// For any number, as near as a double can be.
    [[nodiscard]] double real() const;
    /// For the types of `of_text`.
    [[nodiscard]] const std::string& text() const;
    /// For Json. Parsed at most once, however often the value is copied.
    [[nodiscard]] const Json& json() const;
    [[nodiscard]] Object& object() const;

    /// What Java's `toString` gives; empty for Null.
    [[nodiscard]] std::string to_string() const;
    /// Writes the value as Flowable's REST API shows it. Bytes and Serializable are null.
    void write(JsonWriter& out) const;

    /// Whether this is a JSON array, its length, and one of its elements as by `of_json`.
    [[nodiscard]] bool is_list() const;
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Value at(std::size_t index) const;
    /// `node`, which must lie inside `json()`, as by `of_json` but without a copy.
    [[nodiscard]] Value part(const Json& node) const;

    /// Whether this JSON value came with no declared type, so that Java sees a List or Map rather than a JSON node.
    /// Its parts inherit that.
    [[nodiscard]] bool is_collection() const { return collection_; }
    [[nodiscard]] Value as_collection(bool collection) const;

    /// As `part`, but a scalar stays Json: a *leaf*, which has the methods of a JSON node. Leaves live only while an
    /// expression is evaluated.
    [[nodiscard]] Value node(const Json& inside) const;
    /// The leaf that stands for a member that is not there.
    static Value missing_node();
    [[nodiscard]] bool is_leaf() const { return type_ == Type::Json && number_ != 0; }
    /// The scalar in a leaf, or null for a missing one. Any other value is itself.
    [[nodiscard]] Value plain() const;

    /// The same type and content.
    bool operator==(const Value& other) const;

private:
    class Shared;

    Value(Type type, std::int64_t number, std::shared_ptr<const Shared> shared);
    static Value of_tree(std::shared_ptr<const Json> tree);

    Type type_ = Type::Null;
    bool collection_ = false;
    std::int64_t number_ = 0;
    std::shared_ptr<const Shared> shared_;
};

/// The name in Flowable's REST API, such as `localDate` or `binary`; empty for Null.
[[nodiscard]] std::string_view rest_name(Type type);
/// Throws Fault::Invalid for a name that `rest_name` never gives.
[[nodiscard]] Type type_named(std::string_view name);

}  // namespace sluice

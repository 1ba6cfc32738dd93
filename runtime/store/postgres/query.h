#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bpmn/value/time.h"

/// Values in PostgreSQL's binary format.
namespace sluice::runtime::store {

enum class SqlType : unsigned {
    Boolean = 16,
    Bytes = 17,
    BigInt = 20,
    Integer = 23,
    Text = 25,
    Double = 701,
    Integers = 1007,
    Texts = 1009,
    Timestamp = 1114,
};

/// Marks a text as `bytea`.
struct Bytes {
    std::string_view content;
};

/// Each appends the value alone, with no length.
void append(std::string& out, bool value);
void append(std::string& out, std::int32_t value);
void append(std::string& out, std::int64_t value);
void append(std::string& out, double value);
void append(std::string& out, Time value);
void append(std::string& out, const std::vector<int>& values);
void append(std::string& out, const std::vector<std::string>& values);
inline void append(std::string& out, std::string_view value) { out += value; }
inline void append(std::string& out, Bytes value) { out += value.content; }

/// Appends the length, then whatever `write` appends.
template <typename Write>
void append_sized(std::string& out, Write write) {
    const std::size_t start = out.size();
    out.append(4, '\0');
    write();
    const std::size_t length = out.size() - start - 4;
    for (unsigned byte = 0; byte < 4; ++byte) out[start + byte] = static_cast<char>(length >> (24 - 8 * byte));
}

/// Begins a one-dimensional array; `count` sized elements follow.
void append_array_head(std::string& out, unsigned element_type, std::size_t count);

template <typename T>
inline constexpr SqlType sql_type = SqlType::Text;
template <>
inline constexpr SqlType sql_type<bool> = SqlType::Boolean;
template <>
inline constexpr SqlType sql_type<Bytes> = SqlType::Bytes;
template <>
inline constexpr SqlType sql_type<std::int32_t> = SqlType::Integer;
template <>
inline constexpr SqlType sql_type<std::int64_t> = SqlType::BigInt;
template <>
inline constexpr SqlType sql_type<double> = SqlType::Double;
template <>
inline constexpr SqlType sql_type<Time> = SqlType::Timestamp;
template <>
inline constexpr SqlType sql_type<std::vector<int>> = SqlType::Integers;
template <>
inline constexpr SqlType sql_type<std::vector<std::string>> = SqlType::Texts;
template <typename T>
inline constexpr SqlType sql_type<std::optional<T>> = sql_type<T>;

/// A statement and its parameters. Users' text only ever travels as a parameter.
struct Query {
    struct Parameter {
        unsigned type;
        std::optional<std::string> bytes;
    };

    std::string sql;
    std::vector<Parameter> parameters;

    template <typename... Values>
    explicit Query(std::string text = {}, const Values&... values) : sql(std::move(text)) {
        (add(values), ...);
    }

    /// Adds a parameter and returns its placeholder, such as `$3`.
    template <typename T>
    std::string bind(const T& value) {
        add(value);
        return "$" + std::to_string(parameters.size());
    }

private:
    template <typename T>
    void add(const T& value) {
        std::string bytes;
        append(bytes, value);
        parameters.push_back({static_cast<unsigned>(sql_type<T>), std::move(bytes)});
    }
    template <typename T>
    void add(const std::optional<T>& value) {
        if (value) return add(*value);
        parameters.push_back({static_cast<unsigned>(sql_type<T>), std::nullopt});
    }
};

/// One value of a result. NULL reads as empty, zero or false.
class Cell {
public:
    explicit Cell(std::optional<std::string_view> bytes) : bytes_(bytes) {}

    [[nodiscard]] bool is_null() const { return !bytes_; }
    [[nodiscard]] std::string_view view() const { return bytes_.value_or(""); }
    [[nodiscard]] std::string text() const { return std::string(view()); }
    /// For a Boolean or an integer of any width.
    [[nodiscard]] std::int64_t number() const;

    void read(std::string& into) const { into = view(); }
    void read(bool& into) const { into = number() != 0; }
    void read(int& into) const { into = static_cast<int>(number()); }
    void read(std::int64_t& into) const { into = number(); }
    void read(double& into) const;
    void read(Time& into) const;
    void read(std::vector<int>& into) const;
    void read(std::vector<std::string>& into) const;
    template <typename T>
    void read(std::optional<T>& into) const {
        into = is_null() ? std::nullopt : std::optional(as<T>());
    }
    template <typename T>
    [[nodiscard]] T as() const {
        T value{};
        read(value);
        return value;
    }

private:
    std::optional<std::string_view> bytes_;
};

}  // namespace sluice::runtime::store

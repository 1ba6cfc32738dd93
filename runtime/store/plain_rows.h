#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/store/postgres/query.h"

namespace sluice::runtime::store {

/// Rows for a table that no root holds, gathered column by column so that one statement inserts them all.
class PlainRows {
public:
    struct Column {
        std::string name;
        /// Not an array.
        SqlType type = SqlType::Text;
    };
    enum class Repeats { Refused, Ignored };

    /// `repeats` is about a row whose key the table already has.
    PlainRows(std::string_view table, std::vector<Column> columns, Repeats repeats = Repeats::Refused);

    /// Gives the next column its value, which must be of the column's type. After the last column a new row begins.
    template <typename T>
    PlainRows& operator<<(const T& value) {
        std::string& out = next();
        append_sized(out, [&] { append(out, value); });
        return *this;
    }
    template <typename T>
    PlainRows& operator<<(const std::optional<T>& value) {
        if (value) return *this << *value;
        append(next(), std::int32_t{-1});
        return *this;
    }

    [[nodiscard]] std::size_t bytes() const;
    /// The statement for the rows so far, which are then forgotten.
    [[nodiscard]] Query take();

private:
    std::string& next() { return elements_[values_++ % elements_.size()]; }

    std::vector<Column> columns_;
    std::string sql_;
    std::vector<std::string> elements_;
    std::size_t values_ = 0;
};

}  // namespace sluice::runtime::store

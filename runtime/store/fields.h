#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "runtime/store/postgres/connection.h"

namespace sluice::runtime::store {

/// Walks the columns of a row, so that one function (see layouts.h) names them, writes them and reads them.
class Fields {
public:
    struct Description {
        /// The columns that are written, and their types.
        std::vector<std::pair<std::string, SqlType>> written;
        /// What to select, from a table called `t`, in order to read the row.
        std::string select;
    };

    explicit Fields(Description& description) : description_(&description) {}
    /// Appends the fields of a binary record to `out`.
    explicit Fields(std::string& out) : out_(&out) {}
    Fields(const Result& result, int row) : result_(&result), row_(row) {}

    [[nodiscard]] bool reading() const { return result_ != nullptr; }
    /// How many fields have been written or read.
    [[nodiscard]] int count() const { return count_; }

    /// A column that holds the member as it is. Writing a text of more than `limit` characters throws Fault::Invalid.
    template <typename T>
    void operator()(std::string_view column, T& member, std::size_t limit = 0) {
        derived(column, member, limit);
        loaded(column, member, "t.");
    }

    /// A column that is NULL for an empty text.
    void nullable(std::string_view column, std::string& member, std::size_t limit = 0) {
        derived(column, unless_empty(member), limit);
        loaded(column, member, "t.");
    }

    /// A column that holds an enumeration or a flag as one of `names`; an empty name is NULL.
    template <typename T>
    void choice(std::string_view column, T& member, std::initializer_list<std::string_view> names) {
        std::string name(std::data(names)[static_cast<std::size_t>(member)]);
        nullable(column, name);
        if (!reading()) return;
        for (std::size_t index = 0; index < names.size(); ++index) {
            if (std::data(names)[index] == name) member = static_cast<T>(index);
        }
    }

    /// Flowable's SUSPENSION_STATE_.
    void suspension(bool& suspended) {
        int state = suspended ? 2 : 1;
        (*this)("suspension_state_", state);
        if (reading()) suspended = state == 2;
    }

    /// A column that is written and never read.
    template <typename T>
    void derived(std::string_view column, const T& value, std::size_t limit = 0) {
        if (description_) description_->written.emplace_back(column, sql_type<T>);
        if (!out_) return;
        ++count_;
        append(*out_, static_cast<std::int32_t>(sql_type<T>));
        write(column, value, limit);
    }

    /// An expression that is read and never written.
    template <typename T>
    void loaded(std::string_view expression, T& member, std::string_view prefix = {}) {
        if (description_) describe(prefix, expression);
        if (result_) result_->at(row_, count_++).read(member);
    }

    /// Throws Fault::Invalid if a column of `limit` characters cannot hold the text. A limit of 0 allows anything.
    static void check_text(std::string_view column, std::string_view text, std::size_t limit);

    static std::optional<std::string_view> unless_empty(std::string_view text) {
        return text.empty() ? std::nullopt : std::optional(text);
    }

private:
    template <typename T>
    void write(std::string_view column, const T& value, std::size_t limit) {
        if constexpr (sql_type<T> == SqlType::Text) check_text(column, value, limit);
        append_sized(*out_, [&] { append(*out_, value); });
    }
    template <typename T>
    void write(std::string_view column, const std::optional<T>& value, std::size_t limit) {
        value ? write(column, *value, limit) : append(*out_, std::int32_t{-1});
    }
    void describe(std::string_view prefix, std::string_view expression);

    Description* description_ = nullptr;
    std::string* out_ = nullptr;
    const Result* result_ = nullptr;
    int row_ = 0;
    int count_ = 0;
};

template <typename R>
Fields::Description describe(R sample = {}) {
    Fields::Description description;
    Fields walk(description);
    fields(walk, sample);
    return description;
}

/// The select list for reading an R from a table called `t`.
template <typename R>
const std::string& select_list() {
    static const std::string list = describe<R>().select;
    return list;
}

/// Reads every row of a query whose columns begin with the select list of `blank`.
template <typename R>
std::vector<R> read_rows(const Result& result, const R& blank = {}) {
    std::vector<R> rows(result.size(), blank);
    for (int index = 0; index < result.size(); ++index) {
        Fields walk(result, index);
        fields(walk, rows[index]);
    }
    return rows;
}

}  // namespace sluice::runtime::store

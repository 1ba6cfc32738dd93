#include "runtime/store/plain_rows.h"

#include <fmt/format.h>

#include <utility>

namespace sluice::runtime::store {
namespace {

unsigned array_of(SqlType element) {
    switch (element) {
        case SqlType::Boolean: return 1000;
        case SqlType::Bytes: return 1001;
        case SqlType::Integer: return static_cast<unsigned>(SqlType::Integers);
        case SqlType::BigInt: return 1016;
        case SqlType::Double: return 1022;
        case SqlType::Timestamp: return 1115;
        default: return static_cast<unsigned>(SqlType::Texts);
    }
}

}  // namespace

PlainRows::PlainRows(std::string_view table, std::vector<Column> columns, Repeats repeats)
    : columns_(std::move(columns)), elements_(columns_.size()) {
    std::vector<std::string_view> names;
    std::vector<std::string> values;
    for (const Column& column : columns_) {
        names.emplace_back(column.name);
        values.push_back(fmt::format("unnest(${})", names.size()));
    }
    sql_ = fmt::format("insert into {} ({}) select {}{}", table, fmt::join(names, ", "), fmt::join(values, ", "),
                       repeats == Repeats::Ignored ? " on conflict do nothing" : "");
}

std::size_t PlainRows::bytes() const {
    std::size_t total = 0;
    for (const std::string& column : elements_) total += column.size();
    return total;
}

Query PlainRows::take() {
    Query query(sql_);
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        std::string array;
        append_array_head(array, static_cast<unsigned>(columns_[index].type), values_ / columns_.size());
        array += std::exchange(elements_[index], {});
        query.parameters.push_back({array_of(columns_[index].type), std::move(array)});
    }
    values_ = 0;
    return query;
}

}  // namespace sluice::runtime::store

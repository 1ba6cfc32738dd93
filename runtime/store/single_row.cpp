#include "runtime/store/single_row.h"

#include <fmt/format.h>

#include <utility>

namespace sluice::runtime::store {
namespace {

/// Each field of a record is its type, its length or -1 for NULL, and its bytes.
Query::Parameter take_field(std::string_view& record) {
    const auto take = [&](std::size_t size) { return std::exchange(record, record.substr(size)).substr(0, size); };
    const auto type = static_cast<unsigned>(Cell(take(4)).number());
    const auto length = static_cast<std::int32_t>(Cell(take(4)).number());
    return {type, length < 0 ? std::nullopt : std::optional<std::string>(take(length))};
}

}  // namespace

Query save_record(Saving saving, std::string_view table, const Fields::Description& columns, std::string_view record) {
    Query query;
    std::vector<std::string_view> names;
    std::vector<std::string> values;
    for (const auto& [name, type] : columns.written) {
        query.parameters.push_back(take_field(record));
        names.emplace_back(name);
        values.push_back(fmt::format("${}", names.size()));
    }
    const std::string_view sql =
        saving == Saving::Insert ? "insert into {0} ({1}) values ({2})" : "update {0} set ({1}) = ({2}) where {3} = $1";
    query.sql = fmt::format(fmt::runtime(sql), table, fmt::join(names, ", "), fmt::join(values, ", "), names.front());
    return query;
}

Query save_bytes(std::string_view id, std::string_view name, std::string_view content) {
    return Query(
        "insert into act_ge_bytearray as b (id_, name_, bytes_) values ($1, $2, $3)"
        " on conflict (id_) do update set bytes_ = $3, rev_ = b.rev_ + 1",
        id, name, Bytes{content});
}

std::optional<std::string> load_bytes(Database& database, std::string_view id) {
    const Result found = database.by_key.run(Query("select bytes_ from act_ge_bytearray where id_ = $1", id));
    return found.empty() ? std::nullopt : std::optional(found.at(0).text());
}

}  // namespace sluice::runtime::store

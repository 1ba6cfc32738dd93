#include "runtime/store/tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bpmn/value/text.h"

namespace sluice::runtime::store {
namespace {

/// What is read in place of a column that holds secrets.
std::string readable(const Relation& table, const Column& column) {
    static const std::map<std::string, std::string> guarded{
        {"ACT_ID_USER.PWD_", "null::text"},
        {"ACT_ID_INFO.PASSWORD_", "null::bytea"},
        {"ACT_ID_TOKEN.TOKEN_VALUE_", "null::text"},
        {"ACT_GE_BYTEARRAY.BYTES_", "case when deployment_id_ is not null or name_ <> 'payload' then bytes_ end"}};
    const auto found = guarded.find(table.name + "." + column.name);
    return found == guarded.end() ? fmt::format("\"{}\"", to_lower(column.name)) : found->second;
}

std::string json_form(const Relation& table, const Column& column) {
    std::string value = readable(table, column);
    if (column.type == "TIMESTAMP") return fmt::format(R"(to_char({}, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'))", value);
    if (column.type == "BYTEA") return fmt::format(R"(replace(encode({}, 'base64'), E'\n', ''))", value);
    return value;
}

std::string order_of(const Relation& table, const TableRange& range) {
    if (range.sort_column.empty()) return {};
    const auto column = std::find_if(table.columns.begin(), table.columns.end(),
                                     [&](const Column& each) { return each.name == to_upper(range.sort_column); });
    if (column == table.columns.end()) {
        fail(Fault::Invalid, "The table {} has no column {}", table.name, quote(range.sort_column));
    }
    return fmt::format("order by {} {}, 1", readable(table, *column), range.descending ? "desc" : "asc");
}

}  // namespace

std::vector<Relation> tables(Database& database) {
    // The pattern also keeps out any name that would need quoting.
    const Result columns = database.searches.run(
        Query("select upper(relname), upper(attname), upper(typname) from pg_class c"
              " join pg_attribute a on attrelid = c.oid join pg_type y on y.oid = atttypid"
              " where relkind in ('r', 'v') and relname ~ '^act_[a-z_]+$' and attname ~ '^[a-z0-9_]+$'"
              " and pg_table_is_visible(c.oid) and attnum > 0 and not attisdropped order by relname, attnum"));
    std::vector<Relation> all;
    for (int row = 0; row < columns.size(); ++row) {
        if (all.empty() || all.back().name != columns.at(row).view()) all.push_back({columns.at(row).text()});
        all.back().columns.push_back({columns.at(row, 1).text(), columns.at(row, 2).text()});
    }
    return all;
}

Relation table_named(Database& database, std::string_view name) {
    for (Relation& table : tables(database)) {
        if (table.name == name) return std::move(table);
    }
    fail(Fault::NotFound, "Could not find a table with name {}.", quote(name));
}

std::int64_t count_rows(Database& database, const Relation& table) {
    // Counting these in their outlines spares unpacking all of history.
    static const std::map<std::string, std::string> outlined{
        {"ACT_HI_ACTINST", "sluice_activity_outline"},
        {"ACT_RU_ACTINST", "sluice_activity_outline where proc_inst_id_ in (select id_ from act_ru_execution)"},
        {"ACT_HI_VARINST", "sluice_variable_outline"}};
    const auto outline = outlined.find(table.name);
    const Query count(outline == outlined.end() ? "select count(*) from " + table.name
                                                : "select sum(weight_) from " + outline->second);
    return database.searches.run(count).at(0).number();
}

std::vector<std::string> rows_as_json(Database& database, const Relation& table, const TableRange& range) {
    std::vector<std::string> values;
    values.reserve(table.columns.size());
    for (const Column& column : table.columns) {
        values.push_back(fmt::format("{} as \"{}\"", json_form(table, column), to_lower(column.name)));
    }
    const std::string sql = fmt::format(
        "select json_strip_nulls(row_to_json(shown))::text"
        " from (select {} from (select * from {} {} limit $1 offset $2) page) shown",
        fmt::join(values, ", "), table.name, order_of(table, range));
    return database.searches.run(Query(sql, range.size, range.start)).texts();
}

}  // namespace sluice::runtime::store

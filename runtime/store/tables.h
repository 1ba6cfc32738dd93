#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/store/database.h"

/// The ACT_* tables and views as an administrator may see them. Names of tables and columns are in capitals.
namespace sluice::runtime::store {

struct Column {
    std::string name;
    /// PostgreSQL's own name for it, such as `INT4`.
    std::string type;
};

struct Relation {
    std::string name;
    std::vector<Column> columns;
};

struct TableRange {
    /// Empty for any order.
    std::string sort_column;
    bool descending = false;
    std::int64_t start = 0;
    std::int64_t size = 10;
};

[[nodiscard]] std::vector<Relation> tables(Database& database);
/// Throws Fault::NotFound.
[[nodiscard]] Relation table_named(Database& database, std::string_view name);
[[nodiscard]] std::int64_t count_rows(Database& database, const Relation& table);

/// Each row as a JSON object, without its nulls. Password hashes, token digests and job payloads, which may hold
/// callback tokens, read as null. Throws Fault::Invalid for an unknown column.
[[nodiscard]] std::vector<std::string> rows_as_json(Database& database, const Relation& table, const TableRange& range);

}  // namespace sluice::runtime::store

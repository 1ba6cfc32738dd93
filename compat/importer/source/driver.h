#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/store/postgres/query.h"

/// What differs between the database servers that Flowable may be on. Every call throws Error if the server refuses.
namespace sluice::importer {

using runtime::store::Cell;

/// The rows of a query, fetched a bounded number at a time.
class Cursor {
public:
    virtual ~Cursor() = default;
    /// Moves to the first or next row. False if there is none.
    virtual bool next() = 0;
    /// Valid until `next`. Whatever the server, it is in PostgreSQL's binary form.
    [[nodiscard]] virtual Cell at(int column) const = 0;
};

/// One read-only snapshot, which must outlive its cursors. Any number of them may be open at once.
class Driver {
public:
    virtual ~Driver() = default;

    virtual std::unique_ptr<Cursor> open(const std::string& sql) = 0;
    /// For a large query: the server may work on it, and on its next rows, while the caller does something else.
    virtual std::unique_ptr<Cursor> open_ahead(const std::string& sql) { return open(sql); }
    /// The first value of a query that ends where its one parameter belongs. Empty for no row, or NULL.
    virtual std::optional<std::string> look_up(const std::string& sql, std::string_view parameter) = 0;

    /// Selects the schema, table, name and type of every column within reach, then whether the session would look in
    /// that schema by itself.
    [[nodiscard]] virtual std::string_view columns_sql() const = 0;
    [[nodiscard]] virtual std::string quoted(std::string_view name) const = 0;
    [[nodiscard]] virtual std::string as_text(std::string_view expression) const = 0;
    /// A text that sorts as its UTF-8 bytes do.
    [[nodiscard]] virtual std::string bytewise(std::string_view expression) const = 0;
};

/// Takes what libpq takes.
[[nodiscard]] std::unique_ptr<Driver> connect_to_postgres(const std::string& url);
/// Takes `mysql://` or `mariadb://`, then `USER:PASSWORD@HOST:PORT/DATABASE?OPTIONS`.
[[nodiscard]] std::unique_ptr<Driver> connect_to_mysql(const std::string& url);

/// With an inlined value at its longest in each, these rows take 16 MB.
inline constexpr int rows_per_fetch = 2000;
inline constexpr int longest_inlined_bytes = 8192;

}  // namespace sluice::importer

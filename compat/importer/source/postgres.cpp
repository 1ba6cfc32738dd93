#include <re2/re2.h>

#include "compat/importer/source/driver.h"
#include "runtime/store/postgres/connection.h"

namespace sluice::importer {
namespace {

using runtime::store::Connection;
using runtime::store::Query;
using runtime::store::Result;

/// The store's errors speak of "the database", which to the operator is Sluice's.
template <typename Call>
auto at_source(Call call) {
    try {
        return call();
    } catch (const Error& error) {
        fail(error.fault(), "Cannot read Flowable's database. {}", error.what());
    }
}

class PostgresCursor : public Cursor {
public:
    PostgresCursor(Connection& connection, std::string name) : connection_(connection), name_(std::move(name)) {}

    bool next() override {
        if (rows_ && ++row_ < rows_->size()) return true;
        if (rows_ && rows_->size() < rows_per_fetch) return false;
        at_source([&] {
            rows_.emplace(connection_.run(Query(fmt::format("fetch {} from {}", rows_per_fetch, name_))));
            // That frees the files of its sort.
            if (rows_->size() < rows_per_fetch) connection_.run_script("close " + name_);
        });
        row_ = 0;
        return !rows_->empty();
    }

    [[nodiscard]] Cell at(int column) const override { return rows_->at(row_, column); }

private:
    Connection& connection_;
    std::string name_;
    std::optional<Result> rows_;
    int row_ = 0;
};

class Postgres : public Driver {
public:
    explicit Postgres(const std::string& url) : connection_(url, runtime::store::Planning::Search) {
        // With row security off, a policy that would hide rows is an error.
        // A database that was just restored has no statistics, and nested loops over whole tables would never end.
        connection_.run_script(
            "begin isolation level repeatable read read only; set local application_name = 'sluice import';"
            " set local statement_timeout = 0; set local idle_in_transaction_session_timeout = 0;"
            " set local row_security = off; set local enable_nestloop = off; set local cursor_tuple_fraction = 1; set "
            "local work_mem = '64MB'");
    }

    std::unique_ptr<Cursor> open(const std::string& sql) override {
        std::string name = fmt::format("rows{}", ++cursors_);
        at_source([&] { connection_.run_script(fmt::format("declare {} no scroll cursor for {}", name, sql)); });
        return std::make_unique<PostgresCursor>(connection_, std::move(name));
    }

    std::optional<std::string> look_up(const std::string& sql, std::string_view parameter) override {
        const Result found = at_source([&] { return connection_.run(Query(sql + "$1", parameter)); });
        return found.empty() ? std::nullopt : found.at(0).as<std::optional<std::string>>();
    }

    /// Not from information_schema, which hides the tables that the user may not read.
    [[nodiscard]] std::string_view columns_sql() const override {
        return "select nspname, relname, attname, format_type(atttypid, null), nspname = any(current_schemas(false))"
               " from pg_class c join pg_namespace n on n.oid = relnamespace join pg_attribute on attrelid = c.oid"
               " where relkind in ('r', 'p', 'v', 'f') and not relispartition and attnum > 0 and not attisdropped"
               " and nspname not in ('pg_catalog', 'information_schema') order by attnum";
    }

    [[nodiscard]] std::string quoted(std::string_view name) const override {
        std::string doubled(name);
        RE2::GlobalReplace(&doubled, "\"", "\"\"");
        return fmt::format("\"{}\"", doubled);
    }

    [[nodiscard]] std::string as_text(std::string_view expression) const override {
        return fmt::format("cast({} as text)", expression);
    }

    [[nodiscard]] std::string bytewise(std::string_view expression) const override {
        return fmt::format("{} collate \"C\"", as_text(expression));
    }

private:
    Connection connection_;
    int cursors_ = 0;
};

}  // namespace

std::unique_ptr<Driver> connect_to_postgres(const std::string& url) {
    return at_source([&] { return std::make_unique<Postgres>(url); });
}

}  // namespace sluice::importer

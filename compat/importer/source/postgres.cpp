#include <re2/re2.h>

#include <future>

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

/// `snapshot` names that of another session, or is empty for a new one.
std::shared_ptr<Connection> begin_session(const std::string& url, const std::string& snapshot) {
    auto connection = std::make_shared<Connection>(url, runtime::store::Planning::Search);
    connection->run_script("begin isolation level repeatable read read only");
    if (!snapshot.empty()) connection->run_script(fmt::format("set transaction snapshot '{}'", snapshot));
    // With row security off, a policy that would hide rows is an error. A database that was just restored has no
    // statistics, and nested loops over whole tables would never end.
    connection->run_script(
        "set local application_name = 'sluice import'; set local statement_timeout = 0;"
        " set local idle_in_transaction_session_timeout = 0; set local row_security = off;"
        " set local enable_nestloop = off; set local cursor_tuple_fraction = 1; set local work_mem = '64MB'");
    return connection;
}

class PostgresCursor : public Cursor {
public:
    /// With `std::launch::async`, the next rows are fetched meanwhile, and nothing else may use the connection.
    PostgresCursor(std::shared_ptr<Connection> connection, std::string name, const std::string& sql,
                   std::launch fetching)
        : connection_(std::move(connection)), name_(std::move(name)), fetching_(fetching) {
        connection_->run_script(fmt::format("declare {} no scroll cursor for {}", name_, sql));
        ask_for_rows();
    }

    bool next() override {
        if (rows_ && ++row_ < rows_->size()) return true;
        if (!coming_.valid()) return false;
        rows_.emplace(at_source([&] { return coming_.get(); }));
        if (rows_->size() == rows_per_fetch) ask_for_rows();
        row_ = 0;
        return !rows_->empty();
    }

    [[nodiscard]] Cell at(int column) const override { return rows_->at(row_, column); }

private:
    void ask_for_rows() {
        coming_ = std::async(fetching_, [this] {
            Result rows = connection_->run(Query(fmt::format("fetch {} from {}", rows_per_fetch, name_)));
            // That frees the files of its sort.
            if (rows.size() < rows_per_fetch) connection_->run_script("close " + name_);
            return rows;
        });
    }

    std::shared_ptr<Connection> connection_;
    std::string name_;
    std::launch fetching_;
    std::optional<Result> rows_;
    int row_ = 0;
    /// Last, so that its thread has ended before the rest goes.
    std::future<Result> coming_;
};

class Postgres : public Driver {
public:
    explicit Postgres(std::string url)
        : url_(std::move(url)),
          connection_(begin_session(url_, "")),
          snapshot_(connection_->run(Query("select pg_export_snapshot()")).at(0).text()) {}

    std::unique_ptr<Cursor> open(const std::string& sql) override {
        return at_source(
            [&] { return std::make_unique<PostgresCursor>(connection_, new_name(), sql, std::launch::deferred); });
    }

    std::unique_ptr<Cursor> open_ahead(const std::string& sql) override {
        return at_source([&] {
            return std::make_unique<PostgresCursor>(begin_session(url_, snapshot_), new_name(), sql,
                                                    std::launch::async);
        });
    }

    std::optional<std::string> look_up(const std::string& sql, std::string_view parameter) override {
        const Result found = at_source([&] { return connection_->run(Query(sql + "$1", parameter)); });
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
    std::string new_name() { return fmt::format("rows{}", ++cursors_); }

    std::string url_;
    std::shared_ptr<Connection> connection_;
    std::string snapshot_;
    int cursors_ = 0;
};

}  // namespace

std::unique_ptr<Driver> connect_to_postgres(const std::string& url) {
    return at_source([&] { return std::make_unique<Postgres>(url); });
}

}  // namespace sluice::importer

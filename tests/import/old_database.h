#pragma once

#include <memory>
#include <optional>
#include <string>

#include "compat/importer/import.h"
#include "tests/import/mariadb.h"
#include "tests/support/server.h"

namespace sluice::testing {

enum class Product { PostgreSQL, MariaDB };

/// A database in the shape of Flowable's, and an empty one to import it into.
class OldDatabase {
public:
    /// When all that the helpers add began, on Flowable's clock.
    static constexpr const char* noon = "2024-03-05 12:00:00";

    explicit OldDatabase(Product product = Product::PostgreSQL, const std::string& version = "7.2.0.2");

    void run(const std::string& sql) const;
    /// Inserts an object of columns.
    void add(const std::string& table, const Json& row) const;
    /// Adds a byte array, and returns its id.
    std::string add_bytes(const std::string& content);

    /// Deploys the process `key`, whose definition has the id `<key>:1`.
    void deploy(const std::string& contents, const std::string& key = "p") const;
    /// An instance of `p` whose token `<id>-t` waits at a node. At a user task, the task is `<id>-k`.
    void add_running(const std::string& id, const std::string& node, const std::string& type = "userTask") const;
    /// An instance of `p` that has ended at the user task `a`, whose task was `<id>-k`. `more` overrides columns.
    void add_ended(const std::string& id, const Json& more = Json::object()) const;
    /// A variable of an instance, with the id `<instance>-<name>`. `columns` hold its value.
    void add_variable(const std::string& instance, const std::string& name, const std::string& type, Json columns,
                      bool running = true) const;

    [[nodiscard]] importer::Report import() const { return importer::import_database(options); }
    /// Imports, requires that it committed, and serves the result.
    [[nodiscard]] std::unique_ptr<TestServer> cut_over(const TestServer::Adjust& adjust = [](cli::Settings&) {}) const;
    /// Whether the target has no table at all.
    [[nodiscard]] bool target_is_untouched() const;

    TestDatabase target;
    importer::Options options;

private:
    void create_tables(bool of_version_7) const;
    [[nodiscard]] std::string literal(const Json& value) const;

    std::optional<TestDatabase> postgres_;
    std::optional<MariaDatabase> mariadb_;
    int byte_arrays_ = 0;
};

/// Marks a value as bytes.
Json bytes_of(const std::string& content);

}  // namespace sluice::testing

#include "runtime/store/database.h"

#include "bpmn/embedded.h"
#include "runtime/log.h"
#include "runtime/store/schema.h"

namespace sluice::runtime::store {
namespace {

constexpr std::size_t connections_per_pool = 8;

bool has_table(Connection& connection, std::string_view name) {
    return !connection.run(Query("select to_regclass($1)::text", name)).at(0).is_null();
}

void create_schema_table(Connection& connection) {
    if (has_table(connection, "act_ge_property") || has_table(connection, "act_ru_execution")) {
        fail(Fault::Invalid, "This database holds Flowable's tables. Give Sluice an empty database of its own.");
    }
    const std::string encoding = connection.run(Query("select current_setting('server_encoding')")).at(0).text();
    if (encoding != "UTF8") fail(Fault::Invalid, "The database's encoding is {}, and Sluice needs UTF8.", encoding);
    connection.run_script(
        "create table sluice_schema (version_ integer primary key, name_ text not null,"
        " applied_ timestamptz not null default now())");
}

}  // namespace

void migrate(Connection& connection) {
    connection.run_script("select pg_advisory_xact_lock(1397511497, 0)");
    if (!has_table(connection, "sluice_schema")) create_schema_table(connection);

    const int stored = connection.run(Query("select max(version_) from sluice_schema")).at(0).as<int>();
    int version = 0;
    for (const auto& [name, sql] : embedded::migrations()) {
        if (++version <= stored) continue;
        log::info("Applying migration {}", name);
        connection.run_script(std::string(sql));
        connection.run(Query("insert into sluice_schema values ($1, $2)", version, name));
    }
    if (stored > version) {
        fail(Fault::Invalid, "The database has schema version {}, and this Sluice knows only {}. Use a newer Sluice.",
             stored, version);
    }
}

Database::Database(const std::string& database_url)
    : url(database_url),
      by_key(database_url, Planning::ByKey, connections_per_pool),
      indexed_searches(database_url, Planning::ByKey, connections_per_pool),
      searches(database_url, Planning::Search, connections_per_pool) {
    Connection connection(url, Planning::Search);
    connection.run_script("begin");
    migrate(connection);
    connection.run_script("commit");
}

}  // namespace sluice::runtime::store

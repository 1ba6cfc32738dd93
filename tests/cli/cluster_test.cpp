#include "cli/cluster.h"

#include <libpq-fe.h>
#include <unistd.h>

#include <csignal>
#include <optional>
#include <thread>

#include "cli/postgres/descriptor.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace sluice::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds patience{60};

/// The first value of the answer, or else the error, if any.
std::string ask(const std::string& url, const std::string& sql) {
    const std::unique_ptr<PGconn, void (*)(PGconn*)> connection(PQconnectdb(url.c_str()), PQfinish);
    const std::unique_ptr<PGresult, void (*)(PGresult*)> result(PQexec(connection.get(), sql.c_str()), PQclear);
    return PQntuples(result.get()) > 0 ? PQgetvalue(result.get(), 0, 0) : PQerrorMessage(connection.get());
}

pid_t server_of(const fs::path& data) {
    pid_t server = 0;
    std::ifstream(data / "postgres/postmaster.pid") >> server;
    REQUIRE(server > 1);
    return server;
}

TEST_CASE("A new cluster is durable, private and UTF-8, even inside a folder that only its owner can enter",
          "[cluster]") {
    const ScratchFolder scratch;
    const fs::path data = scratch.path() / "new data";
    const Cluster cluster(data);

    CHECK(ask(cluster.url(), "SHOW server_encoding") == "UTF8");
    CHECK(ask(cluster.url(), "SELECT upper('é')") == "É");
    CHECK(ask(cluster.url(), "SHOW fsync") == "on");
    CHECK(ask(cluster.url(), "SHOW synchronous_commit") == "on");
    CHECK(ask(cluster.url(), "SHOW listen_addresses").empty());
    for (const fs::path& path : {scratch.path(), data, data / "postgres", data / "postgres/.s.PGSQL.5432"}) {
        CHECK(fs::status(path).permissions() == fs::perms::owner_all);
    }
    CHECK(::getsid(server_of(data)) != ::getsid(0));

    CHECK(ask(cluster.url(), "CREATE DATABASE other").empty());
    CHECK(ask(cluster.url() + " dbname=other", "SELECT current_database()") == "other");

    CHECK_THROWS_WITH(Cluster(data), has_text("another Sluice is using"));
}

TEST_CASE("A cluster keeps its data across stops, moves and crashes", "[cluster]") {
    ScratchFolder scratch;
    fs::path data = scratch.path() / "data";
    // What a kill during creation leaves behind.
    scratch.write("data/postgres.new/PG_VERSION", "1");
    std::optional<Cluster> cluster;
    std::thread([&] { CHECK_NOTHROW(cluster.emplace(data)); }).join();
    REQUIRE(cluster);
    REQUIRE(ask(cluster->url(), "CREATE TABLE kept AS SELECT 42").empty());
    const auto has_data = [&] { return ask(cluster->url(), "TABLE kept") == "42"; };

    SECTION("when the server is killed") {
        const pid_t killed = server_of(data);
        ::kill(killed, SIGKILL);
        REQUIRE(wait_until([&] { return ::kill(killed, 0) != 0; }, patience));
        CHECK(wait_until(has_data, patience));
    }
    SECTION("when it moves to a path that no socket could have") {
        cluster.reset();
        CHECK_FALSE(fs::exists(data / "postgres/postmaster.pid"));
        for (const std::string& name : {std::string(200, 'x'), std::string("ann's, bo's")}) {
            fs::rename(data, scratch.path() / name);
            data = scratch.path() / name;
            cluster.emplace(data);
            CHECK(has_data());
            cluster.reset();
        }
    }
    SECTION("when its lock files name a process that is now something else") {
        cluster.reset();
        scratch.write("data/postgres/postmaster.pid", std::to_string(::getpid()) + "\n");
        scratch.write("data/postgres/.s.PGSQL.5432.lock", "");
        cluster.emplace(data);
        CHECK(has_data());
    }
}

TEST_CASE("A cluster that cannot start says why", "[cluster]") {
    ScratchFolder scratch;
    { const Cluster created(scratch.path()); }

    scratch.write("postgres/postgresql.auto.conf", "shared_buffers = plenty\n");
    CHECK_THROWS_WITH(Cluster(scratch.path()), has_text("postgres.log ends:") && has_text("\"plenty\""));

    fs::remove(scratch.path() / "postgres/PG_VERSION");
    CHECK_THROWS_WITH(Cluster(scratch.path()), has_text("is not a PostgreSQL cluster"));

    CHECK_THROWS_WITH(Cluster(scratch.write("file", "")), has_text("cannot create the data folder"));
}

}  // namespace
}  // namespace sluice::cli

#pragma once

#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "bpmn/error.h"
#include "runtime/store/postgres/query.h"

struct pg_conn;
struct pg_result;

namespace sluice::runtime::store {

/// PostgreSQL refused a statement, and its transaction was rolled back.
class SqlError : public Error {
public:
    SqlError(std::string sql_state, std::string primary, std::string sql_detail);

    std::string state, message, detail;
};

/// The connection broke. Whether a transaction in flight was committed is unknown.
class ConnectionLost : public Error {
public:
    explicit ConnectionLost(const std::string& cause) : Error(Fault::Unavailable, "The database is away: " + cause) {}
};

class Result {
public:
    explicit Result(pg_result* result);

    [[nodiscard]] int size() const;
    [[nodiscard]] int width() const;
    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] Cell at(int row, int column = 0) const;
    /// The first column of every row.
    [[nodiscard]] std::vector<std::string> texts() const;

private:
    friend class Connection;
    std::unique_ptr<pg_result, void (*)(pg_result*)> result_;
};

/// How a connection's statements are planned.
enum class Planning {
    /// Prepared once, and always by index. Runtime tables are often empty when they are analysed, and a plan made
    /// then would otherwise scan them for ever after.
    ByKey,
    /// Planned afresh for each query's own values.
    Search,
};

/// One session. Not for sharing between threads. Every call throws SqlError or ConnectionLost.
class Connection {
public:
    Connection(const std::string& url, Planning planning);

    Result run(const Query& query);
    /// Sends the queries in one round trip, as one transaction.
    std::vector<Result> run_together(std::span<const Query> queries);
    /// Runs statements that have no parameters.
    void run_script(const std::string& sql);

    /// The payloads that have come on channels this connection listens to, waiting up to `patience` for the first.
    std::vector<std::string> notifications(Duration patience);

    [[nodiscard]] bool usable() const;
    [[nodiscard]] int backend() const;

private:
    const std::string& prepared_name(const Query& query);
    void send(const Query& query, const char* name);
    Result checked(pg_result* raw);
    [[noreturn]] void lost();

    std::unique_ptr<pg_conn, void (*)(pg_conn*)> connection_;
    Planning planning_;
    std::unordered_map<std::string, std::string> prepared_;
};

}  // namespace sluice::runtime::store

#include "runtime/store/postgres/connection.h"

#include <libpq-fe.h>
#include <poll.h>

#include <array>
#include <exception>

#include "bpmn/value/text.h"

namespace sluice::runtime::store {
namespace {

constexpr int binary = 1;
/// Lists can be filtered in endless combinations; past this many, a connection forgets its statements.
constexpr std::size_t most_prepared = 500;

/// Class 22 is a value that does not fit its column and 54 a limit: both are the input's fault, and would recur.
Fault fault_of(std::string_view state) {
    return state.starts_with("22") || state.starts_with("54") ? Fault::Invalid : Fault::Unavailable;
}

std::string error_field(const PGresult* result, int field) {
    const char* text = PQresultErrorField(result, field);
    return text ? text : "";
}

std::vector<Oid> types_of(const Query& query) {
    std::vector<Oid> types;
    types.reserve(query.parameters.size());
    for (const auto& parameter : query.parameters) types.push_back(parameter.type);
    return types;
}

PGconn* connect(const std::string& url) {
    // What the URL itself says overrides the entries before it.
    const std::array keys{"connect_timeout",  "application_name", "keepalives_idle", "keepalives_interval",
                          "tcp_user_timeout", "dbname",           "client_encoding", static_cast<const char*>(nullptr)};
    const std::array values{"10", "sluice", "15", "5", "30000", url.c_str(), "UTF8", static_cast<const char*>(nullptr)};
    return PQconnectdbParams(keys.data(), values.data(), 1);
}

}  // namespace

SqlError::SqlError(std::string sql_state, std::string primary, std::string sql_detail)
    : Error(fault_of(sql_state), "The database refused: " + primary),
      state(std::move(sql_state)),
      message(std::move(primary)),
      detail(std::move(sql_detail)) {}

Result::Result(pg_result* result) : result_(result, PQclear) {}

int Result::size() const { return PQntuples(result_.get()); }

int Result::width() const { return PQnfields(result_.get()); }

Cell Result::at(int row, int column) const {
    if (PQgetisnull(result_.get(), row, column)) return Cell(std::nullopt);
    return Cell(std::string_view(PQgetvalue(result_.get(), row, column), PQgetlength(result_.get(), row, column)));
}

std::vector<std::string> Result::texts() const {
    std::vector<std::string> found;
    found.reserve(size());
    for (int row = 0; row < size(); ++row) found.push_back(at(row).text());
    return found;
}

Connection::Connection(const std::string& url, Planning planning)
    : connection_(connect(url), PQfinish), planning_(planning) {
    if (PQstatus(connection_.get()) != CONNECTION_OK) lost();
    // libpq would print a notice to stderr, between the lines of the log. An error also comes as a failed call.
    PQsetNoticeProcessor(
        connection_.get(), [](void*, const char*) {}, nullptr);
    // An acknowledged command must be durable, whatever the server's default is.
    run_script(
        "set jit = off; set client_min_messages = error; set default_transaction_isolation = 'read committed';"
        "select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off'");
    if (planning == Planning::ByKey) {
        run_script("set plan_cache_mode = force_generic_plan; set enable_seqscan = off; set enable_bitmapscan = off");
    }
}

bool Connection::usable() const {
    return PQstatus(connection_.get()) == CONNECTION_OK && PQpipelineStatus(connection_.get()) == PQ_PIPELINE_OFF &&
           PQtransactionStatus(connection_.get()) == PQTRANS_IDLE;
}

int Connection::backend() const { return PQbackendPID(connection_.get()); }

void Connection::lost() { throw ConnectionLost(printable(trim(PQerrorMessage(connection_.get())))); }

Result Connection::checked(pg_result* raw) {
    Result result(raw);
    if (PQresultStatus(raw) != PGRES_FATAL_ERROR) return result;
    if (error_field(raw, PG_DIAG_SEVERITY_NONLOCALIZED) != "ERROR") lost();
    throw SqlError(error_field(raw, PG_DIAG_SQLSTATE), error_field(raw, PG_DIAG_MESSAGE_PRIMARY),
                   error_field(raw, PG_DIAG_MESSAGE_DETAIL));
}

void Connection::run_script(const std::string& sql) { checked(PQexec(connection_.get(), sql.c_str())); }

const std::string& Connection::prepared_name(const Query& query) {
    if (const auto found = prepared_.find(query.sql); found != prepared_.end()) return found->second;
    std::string name = "s" + std::to_string(prepared_.size());
    const std::vector<Oid> types = types_of(query);
    checked(
        PQprepare(connection_.get(), name.c_str(), query.sql.c_str(), static_cast<int>(types.size()), types.data()));
    return prepared_.emplace(query.sql, std::move(name)).first->second;
}

void Connection::send(const Query& query, const char* name) {
    const int count = static_cast<int>(query.parameters.size());
    std::vector<const char*> values(count);
    std::vector<int> lengths(count);
    const std::vector<int> formats(count, binary);
    for (int index = 0; index < count; ++index) {
        if (const auto& bytes = query.parameters[index].bytes) {
            values[index] = bytes->data();
            lengths[index] = static_cast<int>(bytes->size());
        }
    }
    const int sent = name ? PQsendQueryPrepared(connection_.get(), name, count, values.data(), lengths.data(),
                                                formats.data(), binary)
                          : PQsendQueryParams(connection_.get(), query.sql.c_str(), count, types_of(query).data(),
                                              values.data(), lengths.data(), formats.data(), binary);
    if (!sent) lost();
}

Result Connection::run(const Query& query) { return std::move(run_together({&query, 1}).front()); }

std::vector<Result> Connection::run_together(std::span<const Query> queries) {
    if (prepared_.size() > most_prepared) {
        run_script("deallocate all");
        prepared_.clear();
    }
    std::vector<const char*> names;
    names.reserve(queries.size());
    for (const Query& query : queries) {
        names.push_back(planning_ == Planning::ByKey ? prepared_name(query).c_str() : nullptr);
    }

    PGconn* connection = connection_.get();
    if (!PQenterPipelineMode(connection)) lost();
    for (std::size_t index = 0; index < queries.size(); ++index) send(queries[index], names[index]);
    if (!PQpipelineSync(connection)) lost();

    // The commit happens at the sync point, so its failure comes after the last query's result.
    std::vector<Result> results;
    std::exception_ptr refusal;
    while (true) {
        PGresult* raw = PQgetResult(connection);
        if (!raw) {
            if (PQstatus(connection) != CONNECTION_OK) lost();
            continue;
        }
        const bool done = PQresultStatus(raw) == PGRES_PIPELINE_SYNC;
        try {
            results.push_back(checked(raw));
        } catch (const SqlError&) {
            refusal = std::current_exception();
        }
        if (done) break;
    }
    results.pop_back();
    PQexitPipelineMode(connection);
    if (refusal) std::rethrow_exception(refusal);
    return results;
}

std::vector<std::string> Connection::notifications(Duration patience) {
    std::vector<std::string> payloads;
    const auto collect = [&] {
        while (const std::unique_ptr<PGnotify, void (*)(void*)> next{PQnotifies(connection_.get()), PQfreemem}) {
            if (next->be_pid != backend()) payloads.emplace_back(next->extra);
        }
    };
    collect();
    pollfd socket{PQsocket(connection_.get()), POLLIN, 0};
    if (payloads.empty() && poll(&socket, 1, static_cast<int>(patience.count())) > 0) {
        if (!PQconsumeInput(connection_.get())) lost();
        collect();
    }
    return payloads;
}

}  // namespace sluice::runtime::store

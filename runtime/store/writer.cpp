#include "runtime/store/writer.h"

#include <thread>

#include "runtime/log.h"

namespace sluice::runtime::store {
namespace {

using namespace std::chrono_literals;

constexpr auto patience_with_database = 60s;
constexpr int most_sendings = 3;

}  // namespace

Writer::Session::Session(const std::string& url, const std::string& node)
    : connection(url, Planning::ByKey),
      statements(connection, node),
      backend(connection.backend()),
      began(connection.run(Query("select backend_start::text from pg_stat_get_activity(pg_backend_pid())"))
                .at(0)
                .text()) {}

Writer::Writer(std::string url, std::string node, Id id)
    : url_(std::move(url)), node_(std::move(node)), id_(std::move(id)) {}

void Writer::connect() {
    session_.emplace(url_, node_);
    try {
        session_->connection.run_together(
            std::array{Query("delete from sluice_writer where seen_ < now() - interval '1 day'"),
                       Query("insert into sluice_writer values ($1, $2) on conflict (id_) do update set batch_ = $2",
                             id_, batch_)});
    } catch (const Error&) {
        session_.reset();
        throw;
    }
}

void Writer::commit(std::span<const Writes* const> batch) {
    for (int sending = 1;; ++sending) {
        if (!session_) connect();
        std::vector<Query> queries;
        queries.emplace_back("select sluice_begin($1, $2, $3, $4)", id_, ++batch_, batch.front()->catalogue,
                             batch.front()->raises_catalogue);
        session_->statements.append(queries, batch);
        try {
            session_->connection.run_together(queries);
            return;
        } catch (const SqlError& error) {
            // A writer that was idle for a day has lost its row.
            if (error.message != "writer" || sending == most_sendings) throw;
            session_.reset();
        } catch (const ConnectionLost& error) {
            log::warn("No reply to a commit, so its outcome is being looked up. {}", error.what());
            const int backend = session_->backend;
            const std::string began = session_->began;
            session_.reset();
            if (was_committed(backend, began)) return;
            if (sending == most_sendings) throw;
        }
    }
}

/// Taking the writer's row waits out the lost transaction, and raising its number refuses a copy still on its way.
bool Writer::was_committed(int backend, const std::string& began) {
    const std::int64_t sent = batch_++;
    const auto deadline = std::chrono::steady_clock::now() + patience_with_database;
    while (true) {
        try {
            Connection connection(url_, Planning::Search);
            connection.run(
                Query("select pg_terminate_backend(pid) from pg_stat_activity"
                      " where pid = $1 and backend_start::text = $2",
                      backend, began));
            // A committed batch keeps its number, so that asking twice gives the same answer.
            const Result stored =
                connection.run(Query("update sluice_writer set batch_ = case when batch_ = $2 then $2 else $2 + 1 end"
                                     " where id_ = $1 returning batch_",
                                     id_, sent));
            return !stored.empty() && stored.at(0).number() == sent;
        } catch (const Error& error) {
            if (std::chrono::steady_clock::now() > deadline) throw OutcomeUnknown(error.what());
            std::this_thread::sleep_for(100ms);
        }
    }
}

}  // namespace sluice::runtime::store

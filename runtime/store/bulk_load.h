#pragma once

#include <cstdint>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/store/plain_rows.h"
#include "runtime/store/writes.h"

namespace sluice::runtime::store {

/// Fills an empty database in one transaction, which also creates the schema. Until `commit` nobody sees any of it, and
/// a server that starts waits. Rows are sent in the background, so a call may throw for rows that an earlier one took.
class BulkLoad {
public:
    /// Throws Fault::Conflict if the database holds work or users, or is being served. With no URL, all is discarded.
    explicit BulkLoad(const std::optional<std::string>& url);

    /// Throws as the constructor would, and leaves the database as it is.
    static void check(const std::string& url);

    /// A new root's rows and history. Throws Fault::Invalid if a text does not fit its column.
    [[nodiscard]] static std::unique_ptr<const Writes> encode(const Root& root);
    void add(std::unique_ptr<const Writes> root);
    void add(Query statement);
    /// Takes the rows once there are enough of them to send.
    void drain_if_full(PlainRows& rows);

    /// Has history show the instance's visits under their old ids. Each comes with its number.
    void keep_visit_ids(const Id& instance_id, const std::vector<std::pair<int, std::string_view>>& ids);
    /// Of the instances that were given one `run_id`, the latest is that run, and the others are runs under their own
    /// ids.
    void add_run(std::string_view run_id, const Execution& instance, bool running, std::string_view parameters);

    /// Waits for all rows, and builds the indexes.
    void finish();
    /// After `finish`: how many rows one of Flowable's tables, or views, now has.
    [[nodiscard]] std::int64_t count(std::string_view table);
    void commit();

private:
    void set_indexes_aside();
    void send_if_full();
    void send();
    void wait();

    std::optional<Connection> connection_;
    std::optional<Statements> statements_;
    std::string rebuilding_;
    PlainRows visit_ids_, runs_;
    std::vector<std::unique_ptr<const Writes>> roots_;
    std::vector<Query> queries_;
    std::size_t bytes_ = 0;
    /// Last, so that its thread has ended before the connection closes.
    std::future<void> sending_;
};

}  // namespace sluice::runtime::store

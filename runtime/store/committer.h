#pragma once

#include <deque>
#include <mutex>
#include <span>
#include <vector>

#include "runtime/store/writer.h"

namespace sluice::runtime::store {

enum class Outcome { Committed, StaleRoot, StaleCatalogue, LeaseLost };

/// Group commit: commands that are ready together share one transaction. A caller that finds a writer free commits at
/// once, on its own thread, for itself and for all that are waiting. Safe to use from many threads.
class Committer {
public:
    Committer(const std::string& url, const std::string& node, IdSource& ids);

    /// Returns when the outcome is known and durable. The caller holds the turns of the roots written.
    /// Throws what Writer::commit throws, but only for a fault of these writes or of the database as a whole.
    [[nodiscard]] Outcome commit(const Writes& writes);

private:
    struct Entry;
    using Batch = std::vector<Entry*>;

    Batch gather(Entry& leader);
    void pass_on(Writer& writer);
    static void settle(Writer& writer, Batch batch);

    std::deque<Writer> writers_;
    std::mutex mutex_;
    std::vector<Writer*> free_;
    std::deque<Entry*> waiting_;
};

}  // namespace sluice::runtime::store

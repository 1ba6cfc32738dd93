#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "runtime/engine/engine.h"
#include "runtime/store/monitoring/slices.h"

namespace sluice::runtime {

struct Slice {
    store::IdRange range;
    /// Never null.
    std::shared_ptr<const store::SliceCounts> counts;
};

struct Survey {
    /// Those that have any instance, the one with the latest start first.
    std::vector<Slice> slices;
    /// False if time ran out before all that is new or has changed was counted. Asking again carries on.
    bool complete = true;
};

/// Counts instances without an index or a counter that commands would have to keep up.
///
/// The ids are cut into slices of a few thousand, whose counts are remembered. A commit on this node only marks its
/// slices as changed, and a survey counts those again, so it costs about the same at any size. Every survey also counts
/// the newest slice and a few of those counted longest ago. What other nodes have changed is unknown, so once one has
/// committed, all slices are counted again, at a pace that leaves the database most of its time.
/// Does nothing until the first survey. Safe to use from many threads.
class Census : public Observer {
public:
    /// Must outlive the engine's last command.
    explicit Census(Engine& engine);

    /// Counts for a fraction of a second at most. Slices that it does not get to keep their earlier counts.
    [[nodiscard]] Survey survey();

    void committed(const Root& root) override;

private:
    using Steady = std::chrono::steady_clock;

    struct Entry {
        /// Null until it has been counted.
        std::shared_ptr<const store::SliceCounts> counts;
        bool changed = true;
        Steady::time_point counted;
    };
    using Entries = std::map<Id, Entry, std::less<>>;

    /// The first id of the slice to count next, of those not counted since `begun`.
    [[nodiscard]] Text next_slice(Steady::time_point begun, bool only_changed);
    void count(const Id& from);
    [[nodiscard]] store::IdRange range_of(Entries::const_iterator entry) const;
    [[nodiscard]] Survey snapshot();

    Engine& engine_;
    std::atomic<bool> in_use_ = false;
    /// Held for a whole survey. Only its holder adds or removes entries.
    std::mutex surveying_;
    /// Both belong to the holder of `surveying_`.
    std::int64_t commits_of_others_ = 0;
    Steady::time_point others_committed_;
    std::mutex mutex_;
    /// By first id. Each reaches to the next, so together they cover every id.
    Entries entries_{{Id(), Entry()}};
};

}  // namespace sluice::runtime

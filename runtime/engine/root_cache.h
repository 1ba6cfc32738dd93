#pragma once

#include <chrono>
#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "runtime/state/root.h"

namespace sluice::runtime {

/// Gives out turns on roots, and keeps recently used roots in memory between turns. Safe to use from many threads.
class RootCache {
    struct Slot;

public:
    /// The sole right, on this node, to read and change one root. When it ends, the root must have no pending changes.
    class Turn {
    public:
        /// Waits for the commands that are ahead.
        Turn(RootCache& cache, const Id& root_id);
        ~Turn();
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;

        /// Null if the root is not in memory.
        [[nodiscard]] Root* root() const;
        void keep(std::unique_ptr<Root> root);
        /// Makes the root's pending changes its state.
        void accept();
        /// Forgets a root that may differ from the database.
        void evict();
        /// Takes the root out, with its pending changes. Others then read it from the database.
        [[nodiscard]] std::unique_ptr<Root> withdraw();

    private:
        RootCache& cache_;
        Slot& slot_;
    };

    /// The root that holds an execution, task or job, if that root is in memory; otherwise empty.
    [[nodiscard]] Id root_of(const Id& id);

    /// Forgets the roots that have not been used for this long, and returns whether there were any.
    bool sweep(std::chrono::steady_clock::duration age);

private:
    struct Slot {
        Id id;
        std::unique_ptr<Root> root;
        bool taken = false;
        int waiting = 0;
        std::condition_variable released;
        /// While nobody has or awaits the turn: its place in `resting_`, and the rows counted for it.
        std::list<Slot*>::iterator place;
        std::size_t rows = 0;
        std::chrono::steady_clock::time_point used;
    };

    Slot& acquire(const Id& root_id);
    void release(Slot& slot);
    void wake(Slot& slot);
    std::unique_ptr<Root> drop(Slot& slot);
    void unlist(const Root& root);

    std::mutex mutex_;
    std::unordered_map<Id, Slot> slots_;
    /// Least recently used first.
    std::list<Slot*> resting_;
    std::size_t resting_rows_ = 0;
    std::unordered_map<Id, Slot*> holders_;
};

}  // namespace sluice::runtime

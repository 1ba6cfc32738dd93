#include "runtime/engine/root_cache.h"

namespace sluice::runtime {
namespace {

/// About 150 MB of ordinary rows.
constexpr std::size_t most_rows = 200'000;
/// Large values count as one row for each this many bytes.
constexpr std::size_t row_bytes = 750;

/// The tables whose rows a request may name.
template <typename Action>
void each_named_table(const Root& root, Action action) {
    action(root.executions);
    action(root.tasks);
    action(root.jobs);
}

/// The ids in those tables as of the last commit.
template <typename Action>
void each_stored_id(const Root& root, Action action) {
    each_named_table(root, [&](const auto& table) {
        for (const Row* row : table.all()) {
            if (!row->touched) action(row->id);
        }
        for (const auto& change : table.changes()) {
            if (change.before) action(change.before->id);
        }
    });
}

}  // namespace

RootCache::Turn::Turn(RootCache& cache, const Id& root_id) : cache_(cache), slot_(cache.acquire(root_id)) {}

RootCache::Turn::~Turn() { cache_.release(slot_); }

Root* RootCache::Turn::root() const { return slot_.root.get(); }

void RootCache::Turn::keep(std::unique_ptr<Root> root) {
    slot_.root = std::move(root);
    if (slot_.root->revision() == 0 && slot_.root->size() == 0) return;
    const std::lock_guard lock(cache_.mutex_);
    each_stored_id(*slot_.root, [&](const Id& id) { cache_.holders_[id] = &slot_; });
}

void RootCache::Turn::accept() {
    if (slot_.root->revision() > 0 || slot_.root->size() > 0) {
        const std::lock_guard lock(cache_.mutex_);
        each_named_table(*slot_.root, [&](const auto& table) {
            for (const auto& change : table.changes()) {
                if (change.before && change.after->gone) cache_.holders_.erase(change.after->id);
                if (!change.before && !change.after->gone) cache_.holders_[change.after->id] = &slot_;
            }
        });
    }
    slot_.root->accept();
}

void RootCache::Turn::evict() { std::ignore = withdraw(); }

std::unique_ptr<Root> RootCache::Turn::withdraw() {
    std::unique_ptr<Root> root = std::move(slot_.root);
    const std::lock_guard lock(cache_.mutex_);
    if (root) cache_.unlist(*root);
    return root;
}

Id RootCache::root_of(const Id& id) {
    const std::lock_guard lock(mutex_);
    const auto found = holders_.find(id);
    return found == holders_.end() ? Id() : found->second->id;
}

RootCache::Slot& RootCache::acquire(const Id& root_id) {
    std::unique_lock lock(mutex_);
    const auto [entry, added] = slots_.try_emplace(root_id);
    Slot& slot = entry->second;
    if (added) {
        slot.id = root_id;
    } else if (!slot.taken && slot.waiting == 0) {
        wake(slot);
    }
    ++slot.waiting;
    slot.released.wait(lock, [&] { return !slot.taken; });
    --slot.waiting;
    slot.taken = true;
    return slot;
}

void RootCache::release(Slot& slot) {
    if (slot.root && slot.root->revision() == 0) slot.root.reset();
    std::vector<std::unique_ptr<Root>> dropped;  // Freed once the lock is released.
    const std::lock_guard lock(mutex_);
    slot.taken = false;
    if (slot.waiting > 0) return slot.released.notify_one();
    if (!slot.root) {
        slots_.erase(slots_.find(slot.id));
        return;
    }
    slot.rows = slot.root->size() + slot.root->value_bytes() / row_bytes;
    slot.used = std::chrono::steady_clock::now();
    slot.place = resting_.insert(resting_.end(), &slot);
    resting_rows_ += slot.rows;
    while (resting_rows_ > most_rows && resting_.size() > 1) dropped.push_back(drop(*resting_.front()));
}

bool RootCache::sweep(std::chrono::steady_clock::duration age) {
    const auto oldest = std::chrono::steady_clock::now() - age;
    std::vector<std::unique_ptr<Root>> dropped;
    const std::lock_guard lock(mutex_);
    while (!resting_.empty() && resting_.front()->used < oldest) dropped.push_back(drop(*resting_.front()));
    return !dropped.empty();
}

void RootCache::wake(Slot& slot) {
    resting_.erase(slot.place);
    resting_rows_ -= slot.rows;
}

std::unique_ptr<Root> RootCache::drop(Slot& slot) {
    wake(slot);
    std::unique_ptr<Root> root = std::move(slot.root);
    unlist(*root);
    slots_.erase(slots_.find(slot.id));
    return root;
}

void RootCache::unlist(const Root& root) {
    each_stored_id(root, [&](const Id& id) { holders_.erase(id); });
}

}  // namespace sluice::runtime

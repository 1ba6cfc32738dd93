#include "runtime/monitoring/census.h"

#include <algorithm>
#include <utility>

#include "runtime/state/root.h"

namespace sluice::runtime {
namespace {

using namespace std::chrono_literals;

/// For how long a survey counts slices that have changed, and those that may have.
constexpr auto time_for_changed = 200ms;
constexpr auto time_for_others = 15ms;

/// U+10FFFF, which is no character.
constexpr std::string_view past_all_ids = "\xF4\x8F\xBF\xBF";

}  // namespace

Census::Census(Engine& engine) : engine_(engine) { engine.add_observer(*this); }

void Census::committed(const Root& root) {
    if (!in_use_) return;
    const std::lock_guard lock(mutex_);
    const auto mark = [&](const auto& table) {
        for (const auto& change : table.changes()) {
            const Id& id = change.after->instance_id;
            if (!id.empty()) std::prev(entries_.upper_bound(id))->second.changed = true;
        }
    };
    mark(root.executions);
    mark(root.tasks);
    mark(root.jobs);
}

Survey Census::survey() {
    in_use_ = true;
    // A slice that another survey counts while this one waits for its turn is fresh enough.
    const Steady::time_point begun = Steady::now();
    const std::lock_guard turn(surveying_);
    // False if the time runs out first.
    const auto count_until = [&](Steady::time_point deadline, bool only_changed) {
        while (const Text from = next_slice(begun, only_changed)) {
            count(*from);
            if (Steady::now() >= deadline) return !next_slice(begun, only_changed);
        }
        return true;
    };
    if (const Survey known = snapshot(); !known.slices.empty()) count(known.slices.front().range.from);
    const bool caught_up = count_until(begun + time_for_changed, true);
    count_until(Steady::now() + time_for_others, false);
    Survey survey = snapshot();
    survey.complete = survey.complete && caught_up;
    return survey;
}

Text Census::next_slice(Steady::time_point begun, bool only_changed) {
    const Time now = engine_.clock().now();
    const std::lock_guard lock(mutex_);
    // What has never been counted can be vast, so it comes after the changes that somebody may be waiting for. It comes
    // before the others, so that no stream of changes starves it.
    const auto rank = [&](const Entry& entry) { return std::pair(only_changed == !entry.counts, entry.counted); };
    auto next = entries_.end();
    for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
        const auto& [counts, changed, counted] = entry->second;
        if (counted >= begun || (only_changed && counts && !changed && counts->valid_until >= now)) continue;
        if (next == entries_.end() || rank(entry->second) <= rank(next->second)) next = entry;
    }
    return next == entries_.end() ? Text() : next->first;
}

void Census::count(const Id& from) {
    std::unique_lock lock(mutex_);
    auto entry = entries_.find(from);
    store::IdRange range = range_of(entry);
    lock.unlock();
    const Text cut = store::where_to_cut(engine_.database(), range);

    lock.lock();
    if (cut) {
        entry->second = Entry();
        entry = entries_.emplace(*cut, Entry()).first;
        range.from = *cut;
    }
    // Before the query, so that a commit which it misses leaves the mark.
    entry->second.changed = false;
    lock.unlock();
    auto counts = std::make_shared<const store::SliceCounts>(
        store::count_slice(engine_.database(), range, engine_.clock().now()));

    lock.lock();
    entry->second.counted = Steady::now();
    entry->second.counts = counts;
    if (counts->tallies.empty() && !entry->second.changed && entry != entries_.begin()) entries_.erase(entry);
}

store::IdRange Census::range_of(Entries::const_iterator entry) const {
    const auto next = std::next(entry);
    return {entry->first, next == entries_.end() ? Id(past_all_ids) : next->first};
}

Survey Census::snapshot() {
    Survey survey;
    {
        const std::lock_guard lock(mutex_);
        for (auto entry = entries_.cbegin(); entry != entries_.cend(); ++entry) {
            const auto& counts = entry->second.counts;
            if (!counts) survey.complete = false;
            if (counts && counts->starts) survey.slices.push_back({range_of(entry), counts});
        }
    }
    const auto latest_start = [](const Slice& slice) { return slice.counts->starts.value_or(store::Span()).last; };
    std::sort(survey.slices.begin(), survey.slices.end(),
              [&](const Slice& left, const Slice& right) { return latest_start(left) > latest_start(right); });
    return survey;
}

}  // namespace sluice::runtime

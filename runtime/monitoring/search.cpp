#include "runtime/monitoring/search.h"

#include <algorithm>
#include <functional>

namespace sluice::runtime {
namespace {

using store::InstanceFilter;

bool has(const std::vector<std::string>& texts, std::string_view text) {
    return std::find(texts.begin(), texts.end(), text) != texts.end();
}

/// No fewer than the instances of the slice that pass the filter.
std::int64_t at_most(const store::SliceCounts& counts, const InstanceFilter& filter) {
    if (!counts.starts || !filter.started.meets(*counts.starts)) return 0;
    if (!filter.ended.is_unbounded() && !(counts.ends && filter.ended.meets(*counts.ends))) return 0;
    static const std::vector<std::string> all{"running", "completed", "cancelled"};
    const std::vector<std::string>& marks = filter.marks.empty() ? all : filter.marks;
    std::int64_t sum = 0;
    for (const store::Tally& tally : counts.tallies) {
        const bool passes = has(marks, tally.mark) && (!filter.tenant || filter.tenant == tally.tenant) &&
                            (filter.activities.empty() || has(filter.activities, tally.activity)) &&
                            (!filter.definition_ids || has(*filter.definition_ids, tally.definition_id));
        if (passes) sum += tally.instances;
    }
    return sum;
}

/// Whether the times of the filter leave out none of those that `at_most` counts.
bool lies_within(const store::SliceCounts& counts, const InstanceFilter& filter) {
    const auto has_ended = [](const std::string& mark) { return mark == "completed" || mark == "cancelled"; };
    const bool only_ended = !filter.marks.empty() && std::all_of(filter.marks.begin(), filter.marks.end(), has_ended);
    return counts.starts && filter.started.holds(*counts.starts) &&
           (filter.ended.is_unbounded() || (only_ended && counts.ends && filter.ended.holds(*counts.ends)));
}

/// Keeps the newest hits of all the scopes that it has searched.
class Gathering {
public:
    Gathering(Engine& engine, const InstanceFilter& filter, int wanted)
        : engine_(engine), filter_(filter), wanted_(wanted) {}

    /// Returns how many hits the scope has.
    std::int64_t search(const store::Scope& scope) {
        const store::Hits hits = store::find_in(engine_.database(), scope, filter_, wanted_, engine_.clock().now());
        const auto added = newest_.insert(newest_.end(), hits.newest.begin(), hits.newest.end());
        std::inplace_merge(newest_.begin(), added, newest_.end(), std::greater());
        if (std::ssize(newest_) > wanted_) newest_.resize(wanted_);
        return hits.total;
    }

    [[nodiscard]] bool has_room_for(const store::SliceCounts& counts) const {
        return std::ssize(newest_) < wanted_ || (counts.starts && counts.starts->last >= newest_.back().start_time);
    }

    [[nodiscard]] std::vector<Id> ids(std::size_t start, std::size_t size) const {
        std::vector<Id> ids;
        for (std::size_t at = start; at < std::min(start + size, newest_.size()); ++at) ids.push_back(newest_[at].id);
        return ids;
    }

private:
    Engine& engine_;
    const InstanceFilter& filter_;
    int wanted_;
    std::vector<store::Hit> newest_;
};

}  // namespace

InstancePage find_instances(Engine& engine, Census& census, const InstanceFilter& filter, int start, int size) {
    // One more than the page shows that there is a next.
    Gathering gathering(engine, filter, start + size + 1);
    if (const auto candidates = store::few_candidates(engine.database(), filter)) {
        const std::int64_t total = gathering.search(*candidates);
        return {gathering.ids(start, size), total};
    }

    const Survey survey = census.survey();
    const bool is_tallied = !filter.text && !filter.variable;
    InstancePage page{{}, 0, survey.complete, survey.complete};
    for (const auto& [range, counts] : survey.slices) {
        const std::int64_t bound = at_most(*counts, filter);
        if (bound == 0) continue;
        if (gathering.has_room_for(*counts) || (is_tallied && !lies_within(*counts, filter))) {
            page.total += gathering.search(range);
        } else if (is_tallied) {
            page.total += bound;
        } else {
            page.total_is_exact = false;
        }
    }
    page.ids = gathering.ids(start, size);
    return page;
}

}  // namespace sluice::runtime

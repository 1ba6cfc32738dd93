#include "compat/importer/running/causes.h"

#include <algorithm>
#include <map>
#include <set>

#include "bpmn/model/process.h"

namespace sluice::importer {
namespace {

using Role = Stay::Role;
using Stays = std::vector<Stay*>;

bool interrupts(const Stay& handler) {
    const bpmn::Node* start = handler.node->scope.start;
    return start && start->as<bpmn::Event>().interrupting && !start->is_event(bpmn::Event::Trigger::Escalation);
}

bool is_moved_into(const Stay& scope) {
    return scope.node->kind == bpmn::Kind::SubProcess && !scope.started && scope.role == Role::Node;
}

class CauseFinder {
public:
    explicit CauseFinder(Path& path) : path_(path) {}

    bool find(Stay& stay) {
        if (!stay.node || stay.node->attached_to) return false;
        if (stay.node->kind == bpmn::Kind::StartEvent) return true;
        if (stay.node->is_event_sub_process() && stay.started) {
            if (interrupts(stay)) stay.causes = take(stay, [&](const Stay& end) { return end.scope == stay.scope; });
            if (stay.causes.empty() && stay.scope) stay.causes = {stay.scope};
            return true;
        }
        // An ad-hoc sub-process has no start event either.
        if (stay.scope && is_moved_into(*stay.scope) && !was_moved_within(stay)) {
            stay.causes = {stay.scope};
            return true;
        }
        return find_move(stay);
    }

private:
    /// Whether the token of an earlier visit vanished, and no other visit has been put down to that.
    [[nodiscard]] bool is_dead_end(const Stay& end, const Stay& later) const {
        if (end.instance_id != later.instance_id || !end.node || end.node->attached_to) return false;
        if (end.role == Role::Round || end.left || end.holder || taken_.contains(&end)) return false;
        return end.is_cancelled() || end.node->is_join();
    }

    template <typename Test>
    Stays take(const Stay& later, Test test) {
        Stays ends;
        for (Stay& end : path_.stays) {
            if (&end == &later) break;
            if (is_dead_end(end, later) && test(end)) ends.push_back(&end);
        }
        taken_.insert(ends.begin(), ends.end());
        return ends;
    }

    /// Flowable gives no reason for a token that was parked, or whose job had not run or had failed.
    static bool was_moved(const Stay& end, const Stay& target) {
        if (end.ended_because("Change ")) return end.last_seen() <= target.since;
        const bool unrecorded = !end.last_activity() || end.node->is_join() || end.last_seen() == Time::max();
        return unrecorded &&
               (!end.scope || !end.scope->had_ended_before(target.since) || end.scope->ended_because("Change "));
    }

    [[nodiscard]] bool was_moved_within(const Stay& stay) const {
        return std::any_of(path_.stays.begin(), path_.stays.end(), [&](const Stay& end) {
            return end.number < stay.number && end.scope == stay.scope && is_dead_end(end, stay) &&
                   was_moved(end, stay);
        });
    }

    bool find_move(Stay& target) {
        // Within a multi-instance activity each round is moved by itself.
        const bool within = was_moved_within(target);
        const bool in_round = target.scope && target.scope->role == Role::Round;
        const Stays ends = take(target, [&](const Stay& end) {
            return was_moved(end, target) && (!in_round || !within || end.scope == target.scope);
        });
        // One move can have several targets.
        if (!ends.empty()) last_move_ = ends;
        if (last_move_.empty() || last_move_.front()->instance_id != target.instance_id) return false;
        target.causes = last_move_;
        take_as_rewind(target);
        return true;
    }

    /// A move back to a step that was passed undoes what had followed it, provided that nothing of that still runs.
    void take_as_rewind(Stay& target) {
        Stay* earlier = nullptr;
        std::set<const Stay*> before{target.causes.begin(), target.causes.end()};
        for (int number = target.number - 1; number > 0 && !earlier; --number) {
            Stay& stay = path_.stays[number - 1];
            if (!before.contains(&stay)) continue;
            before.insert(stay.causes.begin(), stay.causes.end());
            const bool same_place = stay.node == target.node && stay.role == target.role && stay.scope == target.scope;
            if (same_place && !stay.undone && !stay.is_cancelled()) earlier = &stay;
        }
        if (!earlier || earlier->node->is_join()) return;

        std::set<Stay*> undone{earlier};
        const auto is_undone = [&](Stay* stay) { return undone.contains(stay); };
        for (Stay& stay : path_.stays) {
            if (&stay == &target || std::none_of(stay.causes.begin(), stay.causes.end(), is_undone)) continue;
            if (stay.holder || (stay.instance_id == target.instance_id && stay.number > target.number)) return;
            undone.insert(&stay);
        }
        if (!std::all_of(target.causes.begin(), target.causes.end(), is_undone)) return;
        for (Stay* stay : undone) stay->undone = true;
        target.causes = earlier->causes;
    }

    Path& path_;
    std::set<const Stay*> taken_;
    Stays last_move_;
};

}  // namespace

bool find_other_causes(Path& path) {
    // A move can undo a call only if all that the called instance did is linked to it by then.
    std::map<Id, int> began;
    Stays uncaused;
    for (Stay& stay : path.stays) {
        began.try_emplace(stay.instance_id, stay.number);
        if (stay.causes.empty()) uncaused.push_back(&stay);
    }
    std::stable_sort(uncaused.begin(), uncaused.end(), [&](const Stay* left, const Stay* right) {
        return began.at(left->instance_id) > began.at(right->instance_id);
    });
    CauseFinder finder(path);
    return std::all_of(uncaused.begin(), uncaused.end(), [&](Stay* stay) { return finder.find(*stay); });
}

void forget_past(Path& path) {
    for (Stay& stay : path.stays) {
        stay.undone = !stay.holder;
        const bool is_attached = stay.node && stay.node->attached_to && !stay.causes.empty() && stay.causes[0]->holder;
        if (!is_attached) stay.causes = stay.scope ? Stays{stay.scope} : Stays();
    }
}

}  // namespace sluice::importer

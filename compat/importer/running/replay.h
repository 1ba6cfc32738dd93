#pragma once

#include <list>
#include <map>
#include <set>
#include <unordered_map>

#include "compat/importer/running/path.h"

namespace sluice::importer {

/// Reads Flowable's activities in order, and works out which visit each follows and lies in. An execution's id ties
/// its own visits together. Where Flowable has replaced the execution, as at forks, sub-processes and multi-instance
/// activities, the executions that still run decide, and otherwise its agenda's order: first in, first out.
/// A visit that nothing leads to, such as the target of a move, is left without a cause.
class Replay {
public:
    /// The root has its executions, tasks and jobs. Both must outlive the replay.
    Replay(const runtime::Root& root, Path& path);

    /// Takes one instance's activities after another's, callers first.
    /// `model` is null if the activity's definition is gone.
    void read(SourceActivity& activity, const bpmn::Process* model);

    /// Comes last. Ties each token to its visit, and makes those that Flowable has no row for.
    void seat_tokens();

private:
    /// Where a token turns up.
    struct Place {
        Id instance_id, execution_id;
        Time time;
    };
    /// What is known of one node in one instance, oldest first.
    struct Pools {
        /// Visits that a flow has led to, and that no activity has begun.
        std::list<Stay*> expected;
        std::list<Stay*> not_left;
        /// Sub-processes only: all, and those whose start event is yet to come.
        std::vector<Stay*> scopes;
        std::list<Stay*> not_started;
    };

    // replay.cpp
    Stay& add(const bpmn::Node& node, const Place& place, Stay* scope, std::vector<Stay*> causes);
    Stay& begin(const bpmn::Node& node, const Place& place);
    Stay& arrive(const bpmn::Node& node, const Place& place);
    Stay& begin_start(const bpmn::Node& node, const Place& place);
    Stay& begin_round(const bpmn::Node& node, const Place& place);
    Stay& begin_boundary(const bpmn::Node& node, const Place& place);
    Stay& begin_handler(const bpmn::Node& node, const Place& place);
    Stay& cancellation_by(Stay& end);

    // replay_flows.cpp
    Stay& pass(const bpmn::SequenceFlow& flow, const Place& place, Stay* source, SourceActivity* activity);
    Stay* source_of(const bpmn::SequenceFlow& flow, const Place& place);
    Stay* finished_at(const bpmn::Node& node, const Place& place);
    Stay* pass_unrecorded(const bpmn::Node& node, const Place& place);
    Stay& fire(Stay& arrival, const Place& place);

    // replay_scopes.cpp
    /// The visit around a node, if the execution still runs and so tells. Null stands for the top.
    std::optional<Stay*> known_scope(const bpmn::Node& node, const Place& place);
    Stay* scope_for(const bpmn::Node& node, const Place& place);
    Stay* inside(const runtime::Execution& parent);
    Stay& stay_of(const runtime::Execution& execution);
    [[nodiscard]] bool has_no_visit(const runtime::Execution& execution) const;
    void seat(const runtime::Execution& token);

    Pools& pools(const Id& instance_id, const bpmn::Node& node) { return pools_[{instance_id, &node}]; }
    /// The execution's latest visit, if it is to that node.
    [[nodiscard]] Stay* last_at(const Id& execution_id, const bpmn::Node& node) const;

    const runtime::Root& root_;
    Path& path_;
    std::map<std::pair<Id, const bpmn::Node*>, Pools> pools_;
    std::unordered_map<Id, Stay*> last_on_;
    /// By the id of the called instance.
    std::unordered_map<Id, Stay*> callers_;
    /// By instance: the latest visit that compensates.
    std::unordered_map<Id, Stay*> compensating_;
    /// The visits to which each boundary event has been attached.
    std::set<std::pair<const Stay*, const bpmn::Node*>> attached_;
    /// The passages since the last activity that was none, if they all come from one visit.
    std::vector<Stay*> fan_;
    /// Whether any passage is recorded. Flowable has recorded them since 6.4.
    bool has_passages_ = false;
    const SourceActivity* previous_ = nullptr;
    /// When the last activity of the previous transaction began.
    Time settled_ = Time::min();
};

}  // namespace sluice::importer

#pragma once

#include <deque>
#include <vector>

#include "compat/importer/source_root.h"
#include "runtime/state/root.h"

namespace sluice::bpmn {
struct SequenceFlow;
}

namespace sluice::importer {

/// A visit while it is being derived. Flowable records neither causes nor scopes, and has no row for a firing, for a
/// multi-instance activity as a whole, or for a node whose asynchronous start has not run.
struct Stay {
    enum class Role { Node, Passage, Loop, Round, Firing };

    Role role = Role::Node;
    int number = 0;
    /// One of these is set.
    const bpmn::Node* node = nullptr;
    const bpmn::SequenceFlow* flow = nullptr;
    Id instance_id, execution_id;
    /// Null for a visit that history does not show.
    SourceActivity* activity = nullptr;
    /// When the token came.
    Time since;
    /// For a loop: the round that ends last.
    const Stay* last_round = nullptr;

    Stay* scope = nullptr;
    /// Empty at the start of the outermost instance, and for as long as the cause is not known.
    std::vector<Stay*> causes;
    /// Whether its token went on from here, by a flow or through a join.
    bool left = false;
    /// Whether a token came into it by a start event.
    bool started = false;
    /// Whether a move has taken the instance back to before it.
    bool undone = false;
    const runtime::Execution* holder = nullptr;
    /// Whether the holder is still on the visit, rather than waiting after it.
    bool open = false;

    /// The row that says when and why it ended; null if there is none.
    [[nodiscard]] const SourceActivity* last_activity() const { return last_round ? last_round->activity : activity; }
    [[nodiscard]] Time last_seen() const;
    [[nodiscard]] bool had_ended_before(Time time) const;
    [[nodiscard]] bool ended_because(std::string_view start_of_reason) const;
    /// Whether it was cut short rather than completed.
    [[nodiscard]] bool is_cancelled() const;
};

/// The visits of one root, in the order of their numbers.
struct Path {
    std::deque<Stay> stays;
    /// Rows of elements that the model lacks, as after a migration.
    std::vector<SourceActivity*> strays;

    Stay& add(Stay stay);
};

/// Gives the root's executions their visits, packs the closed ones, and numbers the activities.
void store_path(Path& path, runtime::Root& root, const std::vector<SourceActivity>& activities, Time now);

}  // namespace sluice::importer

#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "runtime/rewind/trail.h"

namespace sluice::files {

/// One stay of a token at a drawn task: an attempt of a step, or a visit to any other task.
struct Stay {
    std::string node_id;
    runtime::Id instance_id;
    /// The call activities that led to the node, and the indexes of the rounds around it; outermost first.
    std::vector<std::string> calls;
    std::vector<int> rounds;
    /// The number of the visit that began the work. 0 if it has not begun, or was skipped by a start further on.
    int visit = 0;
    /// The token's last visit there; null if there was none.
    const runtime::Trail::Step* step = nullptr;
};

/// Reads from the path really taken which stays feed which. The trail must outlive it.
class Lineage {
public:
    /// `start` is the node at which the root's instance began, or null.
    Lineage(const runtime::Trail& trail, const bpmn::Process& root_model, const bpmn::Node* start);

    /// Whether the node is a drawn task, or one of the steps that it was expanded into.
    [[nodiscard]] static bool has_directories(const bpmn::Node& node);

    [[nodiscard]] Stay stay_at(const runtime::Trail::Step& step) const;
    /// The latest stay at a drawn task in each of its rounds, also if a rewind undid it.
    [[nodiscard]] std::vector<Stay> stays_at(const runtime::Id& instance_id, const std::string& node_id) const;
    /// The stays at a drawn task, in any instance, that have not ended.
    [[nodiscard]] std::vector<Stay> open_stays_at(const std::string& node_id) const;
    /// The last instance of the root that came to a task with this id; empty if none did.
    [[nodiscard]] runtime::Id instance_at(const std::string& node_id) const;
    /// The call activities that led to an instance.
    [[nodiscard]] std::vector<std::string> calls_to(const runtime::Id& instance_id) const;

    /// The nearest tasks that were passed on the way to the stay.
    [[nodiscard]] std::vector<Stay> predecessors(const Stay& stay) const;
    /// The same for a node that no token has reached: those before it in the drawing that have begun.
    [[nodiscard]] std::vector<Stay> expected_predecessors(const runtime::Id& instance_id, const bpmn::Node& node) const;

private:
    using Step = runtime::Trail::Step;
    class Search;

    /// The visit before this one in the same pass through a chain; null if there is none.
    [[nodiscard]] const Step* earlier_in_chain(const Step& step) const;
    [[nodiscard]] const std::vector<const Step*>& within(int scope) const;
    [[nodiscard]] const std::vector<const Step*>& visits_to(const std::string& node_id) const;

    const runtime::Trail& trail_;
    const bpmn::Process& root_model_;
    const bpmn::Node* start_;
    /// Oldest first: by the number of their scope, and by drawn id.
    std::map<int, std::vector<const Step*>> by_scope_;
    std::map<std::string_view, std::vector<const Step*>> by_node_;
};

}  // namespace sluice::files

#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "runtime/interpreter/run.h"

namespace sluice::runtime {

/// The path really taken in a root: every visit, open or closed, with the visits that caused it.
class Trail {
public:
    enum class State { Open, Completed, Cancelled };

    struct Step {
        int number = 0;
        int scope = 0;
        std::vector<int> causes;
        /// The visits that it caused and that still stand.
        std::vector<int> effects;
        State state = State::Open;
        /// Whether an earlier rewind undid it.
        bool undone = false;
        /// Null for a passage along a flow, or if the model is no longer deployed or no longer has the node there.
        const Node* node = nullptr;
        bool loop = false;
        bool round = false;
        bool firing = false;
        bool loss = false;
        Id instance_id, execution_id, called_id, task_id;
        /// The execution that is on this visit, or that is parked after it.
        const Execution* holder = nullptr;
    };

    /// The root must outlive the trail.
    Trail(Engine& engine, Root& root, const std::vector<Pack>& packs);

    [[nodiscard]] const std::map<int, Step>& steps() const { return steps_; }
    /// Whether some of the path was taken in a model that an instance has since migrated from.
    [[nodiscard]] bool crosses_migration() const { return crosses_migration_; }
    /// Null for 0, and for a visit whose history has been erased.
    [[nodiscard]] const Step* find(int number) const;
    /// The definition of an instance that has a closed visit.
    [[nodiscard]] const Id& definition_of(const Id& instance_id) const { return definitions_.at(instance_id); }

    /// The visits that a rewind to a drawn node goes back to: its latest, if that is open or completed and has not been
    /// undone. Within a multi-instance activity there is one for each round that is still running. The node is sought
    /// in the instance's own model, or else in the instances that it called.
    [[nodiscard]] std::vector<const Step*> visits_to(const Execution& instance, std::string_view node_id) const;

    /// Whether there are such visits, and no token is at the node now.
    [[nodiscard]] bool is_passed(const Execution& instance, std::string_view node_id) const;

private:
    void add(const Visit& visit, Step step);
    void link(const std::vector<Pack>& packs);
    void forget_moved_nodes(const std::vector<Pack>& packs);
    /// The innermost round around the step within the instance: 0 if there is none, -1 if the step is not within it.
    [[nodiscard]] int round_around(const Step& step, const Execution& instance) const;

    std::map<int, Step> steps_;
    std::map<Id, Id> definitions_;
    bool crosses_migration_ = false;
    /// By drawn id.
    std::unordered_map<std::string_view, std::vector<const Step*>> by_node_;
};

}  // namespace sluice::runtime

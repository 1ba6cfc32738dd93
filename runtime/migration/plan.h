#pragma once

#include "runtime/migration/document.h"

namespace sluice::runtime {

/// What a migration does with each token of an instance. It points into the root, the models and the document.
struct MigrationPlan {
    /// An execution that goes on as it is, with its tasks, jobs and variables, at a node of the new model.
    struct Carry {
        const Execution* execution;
        const Node* node;
        /// Null if the node was found by its id.
        const ActivityMapping* mapping;
    };
    /// Tokens that are cancelled, and whose targets are entered afresh. For a mapping out of a called instance the
    /// token is the call activity's, and for one into a called instance so is the target.
    struct Restart {
        std::vector<const Execution*> tokens;
        std::vector<const Node*> targets;
        const ActivityMapping* mapping;
    };

    /// Those that hold other tokens come first, outermost first.
    std::vector<Carry> carried;
    std::vector<Restart> restarts;
    /// Running sub-processes that the new model lacks. Their tokens go on elsewhere.
    std::vector<const Execution*> dissolved;
};

/// Changes nothing. Throws Fault::Invalid, naming each activity that has nowhere to go.
[[nodiscard]] MigrationPlan plan_migration(const Root& root, const Execution& instance, const bpmn::Process& target,
                                           const MigrationDocument& document);

/// The running instance that the token's call activity called, or null.
[[nodiscard]] const Execution* called_by(const Root& root, const Execution& token);

/// Whether both nodes are events that wait for the same thing, so that a timer or subscription can stay.
[[nodiscard]] bool waits_alike(const Node& before, const Node& after);

}  // namespace sluice::runtime

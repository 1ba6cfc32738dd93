#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>

#include "bpmn/error.h"
#include "bpmn/model/process.h"
#include "runtime/engine/command.h"

namespace sluice::runtime {

using bpmn::Kind;
using bpmn::Node;

/// One command's work on one root: the agenda, and what lasts only until the commit.
class Run {
public:
    using Step = std::function<void(Run&, const Execution&)>;

    Run(Command& running_command, Root& held_root) : command(running_command), root(held_root) {}
    template <typename R>
    Run(Command& running_command, const Found<R>& found) : Run(running_command, found.root) {}

    /// Queues a step. Steps run first in, first out, so branches advance side by side as they do in Flowable.
    /// A step whose execution has gone by then is dropped.
    void plan(Step step, const Execution& execution) { agenda_.emplace_back(std::move(step), &execution); }

    /// Runs the agenda until every token waits.
    void drain();

    Execution& edit(const Execution& execution) { return root.executions.edit(execution); }

    Command& command;
    Root& root;
    /// Whether listeners are left out, so that a broken one cannot keep a deployment from being deleted.
    bool quiet = false;
    /// How many throws to other roots have led to this run.
    int depth = 0;
    /// The variables that have been set, in models that watch any, since the watchers were last told.
    struct Change {
        Id instance_id;
        std::string name;
        bool created;
    };
    std::vector<Change> changes;
    /// Transient variables, by the id of their holder and then by name.
    std::map<Id, std::map<std::string, Value, std::less<>>> transients;

private:
    std::deque<std::pair<Step, const Execution*>> agenda_;
    std::size_t steps_ = 0;
};

/// A step raises a BPMN error. If no event catches it, it is a failure like any other.
class BpmnError : public Error {
public:
    explicit BpmnError(const std::string& error_code, const std::string& message = {})
        : Error(Fault::Execution, message.empty() ? error_code : message), code(error_code) {}

    std::string code;
    /// What the catching event's `in` mappings can read, besides the code and the message.
    std::vector<std::pair<std::string, Value>> details;
};

/// A failure that no event may catch: work has stopped halfway, or the way to the application is broken.
class Breakdown : public Error {
public:
    explicit Breakdown(const Error& cause) : Error(cause) {}
};

/// A failure that trying again cannot mend, so its job becomes a dead letter at once.
class FinalFailure : public Error {
public:
    explicit FinalFailure(const std::string& message) : Error(Fault::Execution, message) {}
};

}  // namespace sluice::runtime

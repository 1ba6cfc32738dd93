#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "runtime/state/history.h"
#include "runtime/state/rows.h"
#include "runtime/state/table.h"

namespace sluice::runtime {

/// The unit of turn, cache and revision: an outermost instance with all that it called, a standalone task, a
/// definition's start timers and subscriptions, or an outbox job. It exists for as long as it has a row.
class Root {
public:
    explicit Root(Id root_id, std::int64_t stored_revision = 0, int last_number = 0);
    ~Root();
    Root(const Root&) = delete;
    Root& operator=(const Root&) = delete;

    Id id;
    Table<Execution> executions;
    Table<Task> tasks;
    Table<Variable> variables;
    Table<Job> jobs;
    Table<Subscription> subscriptions;
    Table<Link> links;
    Table<Attempt> attempts;
    /// What the running command has closed.
    Closed closed;
    /// Keeps alive the models that executions point into, by definition id.
    std::map<Id, std::shared_ptr<const bpmn::Process>> models;

    /// 0 if the root is not in the database.
    [[nodiscard]] std::int64_t revision() const { return revision_; }
    /// Visits and variables are numbered from one counter.
    [[nodiscard]] int last_number() const { return last_number_; }
    int next_number() { return ++last_number_; }

    [[nodiscard]] std::size_t size() const;
    /// The length of all its variables' texts, as of the last commit.
    [[nodiscard]] std::size_t value_bytes();
    [[nodiscard]] bool changed() const;
    /// How many rows the running command has touched.
    [[nodiscard]] std::size_t count_changes() const;
    void accept();
    void undo();

    [[nodiscard]] const Execution& instance_of(const Execution& execution) const {
        return execution.is_instance() ? execution : *executions.find(execution.instance_id);
    }
    /// Null for an instance.
    [[nodiscard]] const Execution* parent_of(const Execution& execution) const {
        return executions.find(execution.parent_id);
    }
    /// The execution and all below it in the same instance, parents first.
    [[nodiscard]] std::vector<const Execution*> subtree(const Execution& top) const;

    /// Whether any of its models has that feature.
    [[nodiscard]] bool uses(bool bpmn::Process::*feature) const;

    /// Where the running command's history goes.
    Pack& pack_of(const Execution& execution);
    Pack& pack_of(const Task& task);

private:
    template <typename Self, typename Action>
    static void each_table(Self& self, Action action);

    std::int64_t revision_;
    int last_number_;
    int stored_number_;
    std::optional<std::size_t> value_bytes_;
};

}  // namespace sluice::runtime

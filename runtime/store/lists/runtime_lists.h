#pragma once

#include "runtime/store/lists/list.h"

namespace sluice::runtime::store {

const List<Deployment>& deployments();
const List<Definition>& definitions();
/// Running instances, in the shape of history, which names their callers.
const List<PastInstance>& instances();
const List<Execution>& executions();
const List<Task>& tasks();
const List<Variable>& variables();
const List<Subscription>& subscriptions();
const List<Job>& jobs(JobState state);
/// Always empty.
const List<Job>& history_jobs();

/// The variables of these instances themselves, and those local to these tasks; with `historic`, also closed ones.
[[nodiscard]] std::vector<Variable> variables_of(Database& database, const std::vector<Id>& instance_ids,
                                                 const std::vector<Id>& task_ids, bool historic);

/// The links of a task, an instance or a definition.
[[nodiscard]] std::vector<Link> links_of(Database& database, const Id& owner);

/// The activities where the execution, or any below it, is active.
[[nodiscard]] std::vector<std::string> active_activities(Database& database, const Execution& execution);

/// The filters that running and historic instances share.
void add_instance_filters(Listing& list);
/// The filters that open and historic tasks share. History's names begin with `task`.
void add_task_filters(Listing& list);
/// The filters that running and historic variables share.
void add_variable_filters(Listing& list);

}  // namespace sluice::runtime::store

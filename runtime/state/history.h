#pragma once

#include <map>
#include <utility>
#include <vector>

#include "runtime/state/rows.h"

/// What has closed. Each fact is written once, by the command that closes it.
namespace sluice::runtime {

struct PastVisit {
    Visit visit;
    std::string activity_id;
    Id execution_id;
    Time end;
    /// Whether it was cut short rather than completed.
    bool cancelled = false;
    Text delete_reason;
};

/// What a rewind did to earlier visits.
struct Undoing {
    std::vector<int> undone;
    /// A closed scope's visit, and the new one that carries it on.
    std::vector<std::pair<int, int>> resumed;
};

/// All that one command closed in one instance or standalone task: one packed row.
struct Pack {
    Id instance_id, task_id, definition_id;
    std::string tenant;
    std::vector<PastVisit> visits;
    std::vector<Variable> variables;
    std::vector<Link> links;
    Undoing undoing;

    [[nodiscard]] bool empty() const {
        return visits.empty() && variables.empty() && links.empty() && undoing.undone.empty() &&
               undoing.resumed.empty();
    }
};

struct PastTask : Task {
    MaybeTime end_time;
    Text completed_by, delete_reason;
    /// Known only to the command that ends it.
    bool cancelled = false;
};

struct PastInstance : Execution {
    MaybeTime end_time;
    Id caller_instance_id;
    std::string end_activity_id;
    Text delete_reason;

    [[nodiscard]] bool ended_itself() const {
        return !delete_reason || delete_reason->starts_with("terminate end event");
    }
};

/// A row of flow_log: who did what to an approval, and why.
struct LogEntry {
    Id id, instance_id, definition_id, task_id;
    std::string action, node_id, tenant;
    /// `user` is empty for what the engine did by itself.
    Text node_name, user, comment;
    /// Whom it concerns, such as the new assignee or those reminded.
    std::vector<std::string> targets;
    /// The number of the visit in which it was done, or 0.
    int visit = 0;
    bool valid = true;
    Time time;
};

struct Closed {
    /// By the id of the instance or standalone task.
    std::map<Id, Pack> packs;
    std::vector<PastTask> tasks;
    std::vector<PastInstance> instances;
    std::vector<LogEntry> log;
};

}  // namespace sluice::runtime

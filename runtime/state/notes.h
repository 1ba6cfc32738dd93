#pragma once

#include "runtime/state/rows.h"

/// What is noted about a task or an instance. No root holds it: it is written once, and goes with their history.
namespace sluice::runtime {

/// A remark by a user, or an event such as `AddUserLink`.
struct Comment {
    Id id, task_id, instance_id;
    std::string action;
    /// An event's details, or the start of a remark.
    std::vector<std::string> parts;
    /// Empty for an event.
    Text remark;
    Text user;
    Time time;
};

struct Attachment {
    Id id, task_id, instance_id;
    std::string name;
    Text description, type, url, user;
    /// Empty if it only points at `url`.
    Id content_id;
    Time time;
};

/// A submitted form property, or one write of a variable.
struct Detail {
    enum class Of { FormProperty, VariableUpdate };
    Id id, instance_id, execution_id, task_id, activity_instance_id;
    Of of = Of::FormProperty;
    std::string name;
    Value value;
    /// Of the variable, from 0.
    std::optional<int> revision;
    Time time;
};

struct TaskLogEntry {
    int number = 0;
    Id task_id, execution_id, instance_id, definition_id;
    Text type, user, data;
    std::string tenant;
    Time time;
};

}  // namespace sluice::runtime

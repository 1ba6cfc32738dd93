#pragma once

#include <map>

#include "runtime/commands/instances.h"

/// The forms that start events and user tasks declare with `formProperty`.
namespace sluice::runtime {

struct Form {
    Text key;
    Id deployment_id;
    /// The readable properties, each with the text that it shows.
    std::vector<std::pair<bpmn::FormProperty, Text>> fields;
};

[[nodiscard]] Form start_form(Engine& engine, const Id& definition_id);
[[nodiscard]] Form task_form(Engine& engine, Caller caller, const Id& task_id);

/// What a user filled in, by property id. A text for which the form has no property becomes a variable as it is.
using FormEntries = std::map<std::string, Text>;

// These record the entries in history. They throw Fault::Invalid for an entry that is missing, read-only or not of
// its type.
InstanceState submit_start_form(Engine& engine, Caller caller, const Id& definition_id, const Text& business_key,
                                const FormEntries& entries);
/// Only sets the variables.
void enter_form(Run& run, const Task& task, const FormEntries& entries);
/// Completes the task.
void submit_task_form(Engine& engine, Caller caller, const Id& task_id, const FormEntries& entries);

}  // namespace sluice::runtime

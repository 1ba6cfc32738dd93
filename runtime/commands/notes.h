#pragma once

#include "runtime/engine/engine.h"
#include "runtime/state/notes.h"

/// Comments and attachments. Adding one needs its task or instance to be running, and not suspended.
namespace sluice::runtime {

/// With `share`, the comment is also listed under the task's instance.
Comment comment_on_task(Engine& engine, Caller caller, const Id& task_id, const std::string& remark, bool share);
Comment comment_on_instance(Engine& engine, Caller caller, const Id& instance_id, const std::string& remark);
/// Also deletes an event.
void delete_comment(Engine& engine, Caller caller, const Id& id);

/// `attachment` gives the task, name, description, type and URL.
Attachment attach(Engine& engine, Caller caller, const Attachment& attachment, const Text& content);
void detach(Engine& engine, Caller caller, const Attachment& attachment);

}  // namespace sluice::runtime

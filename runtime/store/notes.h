#pragma once

#include "runtime/state/notes.h"
#include "runtime/store/lists/list.h"

/// Comments, events, attachments, details and past identity links. A function that returns a Query only builds it.
namespace sluice::runtime::store {

void fields(Fields& walk, Comment& comment);
void fields(Fields& walk, Attachment& attachment);
void fields(Fields& walk, Detail& detail);
void fields(Fields& walk, TaskLogEntry& entry);

/// Those of a task or an instance, newest first.
[[nodiscard]] std::vector<Comment> comments_of(Database& database, const Id& owner);
[[nodiscard]] std::vector<Attachment> attachments_of(Database& database, const Id& task_id);

/// The links that history shows, oldest first. A task has one for each assignee and owner that it has had.
[[nodiscard]] std::vector<Link> past_links_of(Database& database, const Task& task);
[[nodiscard]] std::vector<Link> past_links_of(Database& database, const Execution& instance);

const List<Detail>& details();
const List<TaskLogEntry>& task_log();
/// The activities of the instances that are still running.
const List<Activity>& running_activities();

[[nodiscard]] Query insert_comment(const Comment& comment);
[[nodiscard]] Query delete_comment(const Id& id);
[[nodiscard]] Query insert_attachment(const Attachment& attachment);
[[nodiscard]] Query delete_attachment(const Id& id);
/// A large value must be stored beside it, under the detail's id.
[[nodiscard]] Query insert_detail(const Detail& detail);
/// An assignee or owner that the task no longer has; with no user, a time when it had none. It dates from
/// the end of the one before it, if there is one.
[[nodiscard]] Query insert_former_link(const Link& link, Time end);

}  // namespace sluice::runtime::store

#include "runtime/commands/notes.h"

#include "bpmn/value/text.h"
#include "runtime/interpreter/notes.h"
#include "runtime/interpreter/tasks.h"
#include "runtime/store/notes.h"
#include "runtime/store/single_row.h"

namespace sluice::runtime {
namespace {

/// How much of a remark its event shows.
constexpr std::size_t summary_length = 163;

/// The start of the remark, with each run of white space as one space.
std::string summary_of(std::string_view remark) {
    std::string line;
    for (const char letter : printable(remark)) {
        const bool blank = letter == ' ' || (letter >= '\t' && letter <= '\r');
        if (!blank || !line.ends_with(' ')) line += blank ? ' ' : letter;
    }
    return abbreviate(line, summary_length);
}

Comment add_remark(Command& command, const Id& task_id, const Id& instance_id, const std::string& remark) {
    return record_comment(command, {.task_id = task_id,
                                    .instance_id = instance_id,
                                    .action = "AddComment",
                                    .parts = {summary_of(remark)},
                                    .remark = remark});
}

/// Touches the task, so that the commit fails if another node ends it and erases its history meanwhile.
const Task& task_to_note(Command& command, const Id& id, std::string_view verb) {
    const auto [root, task] = command.task(id);
    require_active(task, verb);
    return root.tasks.edit(task);
}

void record_event(Command& command, const Task& task, const Attachment& attachment, std::string action) {
    if (task.history == HistoryLevel::None) return;
    record_comment(command, {.task_id = attachment.task_id,
                             .instance_id = attachment.instance_id,
                             .action = std::move(action),
                             .parts = {attachment.name}});
}

}  // namespace

Comment comment_on_task(Engine& engine, Caller caller, const Id& task_id, const std::string& remark, bool share) {
    return engine.run(std::move(caller), [&](Command& command) {
        const Task& task = task_to_note(command, task_id, "comment on");
        return add_remark(command, task.id, share ? task.instance_id : Id(), remark);
    });
}

Comment comment_on_instance(Engine& engine, Caller caller, const Id& instance_id, const std::string& remark) {
    return engine.run(std::move(caller), [&](Command& command) {
        const auto [root, instance] = command.instance(instance_id);
        require_active(instance, "add a comment");
        return add_remark(command, {}, root.executions.edit(instance).id, remark);
    });
}

void delete_comment(Engine& engine, Caller caller, const Id& id) {
    engine.run(std::move(caller), [&](Command& command) { command.also(store::delete_comment(id)); });
}

Attachment attach(Engine& engine, Caller caller, const Attachment& attachment, const Text& content) {
    return engine.run(std::move(caller), [&](Command& command) {
        Attachment row = attachment;
        const Task& task = task_to_note(command, row.task_id, "attach to");
        row.instance_id = task.instance_id;
        row.id = command.new_id();
        row.user = command.user();
        row.time = command.now();
        if (content) {
            row.content_id = row.id;
            command.also(store::save_bytes(row.content_id, "attachment", *content));
        }
        command.also(store::insert_attachment(row));
        record_event(command, task, row, "AddAttachment");
        return row;
    });
}

void detach(Engine& engine, Caller caller, const Attachment& attachment) {
    engine.run(std::move(caller), [&](Command& command) {
        const Task& task = task_to_note(command, attachment.task_id, "delete an attachment of");
        command.also(store::delete_attachment(attachment.id));
        record_event(command, task, attachment, "DeleteAttachment");
    });
}

}  // namespace sluice::runtime

/// Comments, events and attachments.
#include "runtime/commands/notes.h"

#include <re2/re2.h>

#include <algorithm>

#include "compat/flowable/endpoints.h"
#include "compat/flowable/files.h"
#include "compat/flowable/shapes.h"
#include "runtime/store/lists/history_lists.h"
#include "runtime/store/notes.h"
#include "runtime/store/single_row.h"

namespace sluice::flowable {
namespace {

namespace store = runtime::store;
using runtime::Attachment;
using runtime::Comment;

/// Null for an empty owner.
Text url_of(const Shape& out, std::string_view collection, const Id& owner, std::string_view below = {}) {
    return owner.empty() ? Text() : out.url(collection, owner + std::string(below));
}

void write_comment(Shape& out, const Comment& comment) {
    const std::string below = "/comments/" + comment.id;
    out.field("id", comment.id)
        .field("author", comment.user)
        .field("message", comment.remark)
        .field("time", comment.time)
        .field_or_null("taskId", comment.task_id)
        .field("taskUrl", url_of(out, paths::tasks, comment.task_id, below))
        .field_or_null("processInstanceId", comment.instance_id)
        .field("processInstanceUrl", url_of(out, paths::past_instances, comment.instance_id, below));
}

void write_event(Shape& out, const Comment& event) {
    // Flowable puts the address of the event's instance, if it has one, into `taskUrl`.
    out.field("id", event.id)
        .field("url", url_of(out, paths::tasks, event.task_id, "/events/" + event.id))
        .field("action", event.action)
        .field("userId", event.user)
        .field("time", event.time)
        .field("taskUrl", event.instance_id.empty() ? out.url(paths::tasks, event.task_id)
                                                    : out.url(paths::instances, event.instance_id));
    out.key("message").begin_array();
    for (const std::string& part : event.parts) out.value(part);
    out.end_array();
}

void write_attachment(Shape& out, const Attachment& attachment) {
    const std::string url = out.url(paths::tasks, attachment.task_id + "/attachments/" + attachment.id);
    out.field("id", attachment.id)
        .field("url", url)
        .field("name", attachment.name)
        .field("userId", attachment.user)
        .field("description", attachment.description)
        .field("type", attachment.type)
        .field("taskUrl", url_of(out, paths::tasks, attachment.task_id))
        .field("processInstanceUrl", url_of(out, paths::instances, attachment.instance_id))
        .field("externalUrl", attachment.url)
        .field("contentUrl", attachment.url ? Text() : url + "/content")
        .field("time", attachment.time);
}

/// Notes are read also after their task has ended.
Id task_in(const Call& call) { return store::get(call.database(), store::past_tasks(), call.id()).id; }

std::vector<Comment> task_events(const Call& call) { return store::comments_of(call.database(), task_in(call)); }

std::vector<Comment> task_comments(const Call& call) {
    std::vector<Comment> comments = task_events(call);
    std::erase_if(comments, [](const Comment& comment) { return !comment.remark; });
    return comments;
}

/// As in Flowable, these include the instance's events, which have no message.
std::vector<Comment> instance_comments(const Call& call) {
    return store::comments_of(call.database(), store::get(call.database(), store::past_instances(), call.id()).id);
}

std::vector<Attachment> attachments(const Call& call) { return store::attachments_of(call.database(), task_in(call)); }

template <typename Note>
Note named_among(const Call& call, std::vector<Note> notes) {
    for (Note& note : notes) {
        if (note.id == call.arguments[1]) return std::move(note);
    }
    fail(Fault::NotFound, "'{}' has no comment, event or attachment with id '{}'.", call.id(), call.arguments[1]);
}

void remove(const Call& call, const Comment& comment) {
    runtime::delete_comment(call.engine, call.caller(), comment.id);
}

void remove(const Call& call, const Attachment& attachment) { runtime::detach(call.engine, call.caller(), attachment); }

/// Lists, shows and deletes what `read` finds.
template <typename Note>
void add_collection(Router& router, std::string_view path, std::vector<Note> (*read)(const Call&),
                    void (*write)(Shape&, const Note&)) {
    router.add(fmt::format("GET {}", path), [=](const Call& call) { return objects(call, read(call), write); });
    router.add(fmt::format("GET {}/{{}}", path), [=](const Call& call) {
        return object(call, [&](Shape& out) { write(out, named_among(call, read(call))); });
    });
    router.add(fmt::format("DELETE {}/{{}}", path), [=](const Call& call) {
        remove(call, named_among(call, read(call)));
        return Response::empty(204);
    });
}

Response created(const Call& call, const Comment& comment) {
    return object(
        call, [&](Shape& out) { write_comment(out, comment); }, 201);
}

/// A file with fields beside it, or JSON that points at a file elsewhere.
Response attach(const Call& call) {
    const bool uploaded = !call.request.parts.empty();
    const Body body = call.body();
    const auto given = [&](std::string_view name) { return uploaded ? call.field(name) : body.text(name); };
    const Text name = given("name");
    if (!name) fail(Fault::Invalid, "Attachment name is required.");
    const Attachment attachment = runtime::attach(call.engine, call.caller(),
                                                  {.task_id = call.id(),
                                                   .name = *name,
                                                   .description = given("description"),
                                                   .type = given("type"),
                                                   .url = body.text("externalUrl")},
                                                  uploaded ? Text(std::move(uploaded_file(call).content)) : Text());
    return object(
        call, [&](Shape& out) { write_attachment(out, attachment); }, 201);
}

/// An attachment's type is free text, and counts only if it has the form of a media type.
Response attachment_content(const Call& call) {
    static const RE2 well_formed(R"([\w.+-]+/[\w.+-]+( *; *[\w-]+=[\w.-]+)*)");
    const Attachment attachment = named_among(call, attachments(call));
    Text content = store::load_bytes(call.database(), attachment.content_id);
    if (!content) fail(Fault::NotFound, "The attachment '{}' has no content of its own.", attachment.id);
    const std::string type = attachment.type.value_or("");
    return {200, RE2::FullMatch(type, well_formed) ? type : "application/octet-stream", std::move(*content), {}};
}

}  // namespace

void add_notes(Router& router) {
    add_collection(router, "runtime/tasks/{}/comments", task_comments, write_comment);
    add_collection(router, "runtime/tasks/{}/events", task_events, write_event);
    add_collection(router, "runtime/tasks/{}/attachments", attachments, write_attachment);
    add_collection(router, "history/historic-process-instances/{}/comments", instance_comments, write_comment);
    router.add("POST runtime/tasks/{}/comments", [](const Call& call) {
        const Body body = call.body();
        return created(call,
                       runtime::comment_on_task(call.engine, call.caller(), call.id(), body.required_text("message"),
                                                body.flag("saveProcessInstanceId")));
    });
    router.add("POST history/historic-process-instances/{}/comments", [](const Call& call) {
        return created(call, runtime::comment_on_instance(call.engine, call.caller(), call.id(),
                                                          call.body().required_text("message")));
    });
    router.add("POST runtime/tasks/{}/attachments", attach);
    router.add("GET runtime/tasks/{}/attachments/{}/content", attachment_content);
}

}  // namespace sluice::flowable

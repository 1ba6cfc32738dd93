#include "runtime/store/notes.h"

#include <fmt/format.h>

#include <set>
#include <tuple>

#include "runtime/store/history_levels.h"
#include "runtime/store/lists/history_lists.h"
#include "runtime/store/single_row.h"
#include "runtime/store/stored_value.h"
#include "runtime/store/tenants.h"

namespace sluice::runtime::store {
namespace {

constexpr std::size_t short_text = 255;
constexpr std::size_t long_text = 4000;
constexpr std::string_view part_separator = "_|_";

std::vector<std::string> parts_of(std::string_view message) {
    std::vector<std::string> parts;
    for (std::size_t end = 0; (end = message.find(part_separator)) != std::string_view::npos;) {
        parts.emplace_back(message.substr(0, end));
        message.remove_prefix(end + part_separator.size());
    }
    parts.emplace_back(message);
    return parts;
}

/// Each source is a table and a condition that one of its indexes serves.
std::vector<Link> links_from(Database& database, std::initializer_list<std::string_view> sources, const Id& task_id,
                             const Id& instance_id) {
    const std::string sql = fmt::format(
        "select {} from (select *, 1 as rev_, {} as history_level_, nullif($1, '') as task_id_,"
        " case $1 when '' then $2 end as proc_inst_id_, null::text as proc_def_id_"
        " from (select id_, type_, user_id_, group_id_, create_time_ from {}) found) t order by create_time_, id_",
        select_list<Link>(), static_cast<int>(HistoryLevel::Audit),
        fmt::join(sources, " union all select id_, type_, user_id_, group_id_, create_time_ from "));
    return read_rows<Link>(database.by_key.run(Query(sql, task_id, instance_id)));
}

}  // namespace

void fields(Fields& walk, Comment& comment) {
    walk("id_", comment.id);
    walk.nullable("task_id_", comment.task_id);
    walk.nullable("proc_inst_id_", comment.instance_id);
    walk("action_", comment.action);
    walk("user_id_", comment.user, short_text);
    walk("time_", comment.time);
    walk.derived("type_", std::string_view(comment.remark ? "comment" : "event"));
    walk.derived("full_msg_", comment.remark ? std::optional(Bytes{*comment.remark}) : std::nullopt);
    walk.loaded("t.full_msg_", comment.remark);
    std::string message = fmt::format("{}", fmt::join(comment.parts, part_separator));
    walk("message_", message, long_text);
    if (walk.reading()) comment.parts = parts_of(message);
}

void fields(Fields& walk, Attachment& attachment) {
    walk("id_", attachment.id);
    walk.nullable("task_id_", attachment.task_id);
    walk.nullable("proc_inst_id_", attachment.instance_id);
    walk("name_", attachment.name, short_text);
    walk("description_", attachment.description, long_text);
    walk("type_", attachment.type, short_text);
    walk("url_", attachment.url, long_text);
    walk("user_id_", attachment.user, short_text);
    walk.nullable("content_id_", attachment.content_id);
    walk("time_", attachment.time);
}

void fields(Fields& walk, Detail& detail) {
    walk("id_", detail.id);
    walk.choice("type_", detail.of, {"FormProperty", "VariableUpdate"});
    walk.nullable("proc_inst_id_", detail.instance_id);
    walk.nullable("execution_id_", detail.execution_id);
    walk.nullable("task_id_", detail.task_id);
    walk.nullable("act_inst_id_", detail.activity_instance_id);
    walk("name_", detail.name, short_text);
    walk("rev_", detail.revision);
    walk("time_", detail.time);

    // A form property is always text, and has no type.
    StoredValue stored = to_stored(detail.value);
    if (detail.of == Detail::Of::FormProperty) stored.type.clear();
    Text large;
    walk.nullable("var_type_", stored.type);
    walk("long_", stored.number);
    walk("double_", stored.real);
    walk("text_", stored.text);
    walk.loaded("(select bytes_ from act_ge_bytearray b where b.id_ = t.bytearray_id_)", large);
    walk.derived("bytearray_id_", Fields::unless_empty(is_large(detail.value) ? detail.id : std::string_view()));
    if (!walk.reading()) return;
    if (large) stored.text = std::move(large);
    if (stored.type.empty()) stored.type = stored_name(stored.text ? Type::String : Type::Null);
    detail.value = from_stored(std::move(stored));
}

void fields(Fields& walk, TaskLogEntry& entry) {
    walk("id_", entry.number);
    walk("task_id_", entry.task_id);
    walk("execution_id_", entry.execution_id);
    walk("proc_inst_id_", entry.instance_id);
    walk("proc_def_id_", entry.definition_id);
    walk("type_", entry.type);
    walk("user_id_", entry.user);
    walk("data_", entry.data);
    walk("tenant_id_", entry.tenant);
    walk("time_stamp_", entry.time);
}

std::vector<Comment> comments_of(Database& database, const Id& owner) {
    return read_rows<Comment>(database.by_key.run(
        Query(fmt::format("select {} from act_hi_comment t where task_id_ = $1 or proc_inst_id_ = $1"
                          " order by time_ desc, id_ desc",
                          select_list<Comment>()),
              owner)));
}

std::vector<Attachment> attachments_of(Database& database, const Id& task_id) {
    return read_rows<Attachment>(database.by_key.run(
        Query(fmt::format("select {} from act_hi_attachment t where task_id_ = $1 order by time_ desc, id_ desc",
                          select_list<Attachment>()),
              task_id)));
}

std::vector<Link> past_links_of(Database& database, const Task& task) {
    return links_from(database,
                      {"act_ru_identitylink where task_id_ = $1 and " + link_is_kept(),
                       "sluice_holder_link where task_id_ = $1", "sluice_past_link where standalone_task_id_ = $1",
                       "sluice_past_link where proc_inst_id_ = $2 and task_id_ = $1"},
                      task.id, task.instance_id);
}

std::vector<Link> past_links_of(Database& database, const Execution& instance) {
    // Flowable shows a participant for each completion. Only a user's first part in an instance is stored.
    constexpr std::string_view completions =
        "(select id_, 'participant' as type_, completed_by_ as user_id_, null as group_id_, end_time_ as create_time_"
        " from sluice_past_task where proc_inst_id_ = $2 and completed_by_ is not null) completions";
    std::vector<Link> links =
        links_from(database,
                   {"act_ru_identitylink where proc_inst_id_ = $2 and " + link_is_kept(),
                    "sluice_past_link where proc_inst_id_ = $2 and task_id_ is null", completions},
                   {}, instance.id);
    std::set<std::tuple<Time, std::string, std::string, std::string>> seen;
    std::erase_if(links, [&](const Link& link) {
        return !seen.emplace(link.create_time, link.type, link.user, link.group).second;
    });
    return links;
}

const List<Detail>& details() {
    static const auto list = [] {
        List<Detail> made;
        made.noun = "a historic detail";
        made.from = "act_hi_detail";
        made.in_tenant = fmt::format("{} = ?", holders_tenant);
        made.equal("id", "id_")
            .equal("processInstanceId", "proc_inst_id_")
            .equal("executionId", "execution_id_")
            .equal("activityInstanceId", "act_inst_id_")
            .equal("taskId", "task_id_")
            .flag("selectOnlyFormProperties", "t.type_ = 'FormProperty'")
            .flag("selectOnlyVariableUpdates", "t.type_ = 'VariableUpdate'");
        made.sorts = {{"processInstanceId", "t.proc_inst_id_"},
                      {"time", "t.time_"},
                      {"name", "t.name_"},
                      {"revision", "t.rev_"},
                      {"variableType", "t.var_type_"}};
        made.default_sort = "processInstanceId";
        return made;
    }();
    return list;
}

const List<TaskLogEntry>& task_log() {
    static const auto list = [] {
        List<TaskLogEntry> made;
        made.from = "act_hi_tsk_log";
        made.in_tenant = "t.tenant_id_ = ?";
        made.equal("taskId", "task_id_")
            .equal("type", "type_")
            .equal("userId", "user_id_")
            .equal("processInstanceId", "proc_inst_id_")
            .equal("processDefinitionId", "proc_def_id_")
            .equal("tenantId", "tenant_id_")
            .where("from", "t.time_stamp_ >= ?", Argument::Time)
            .where("to", "t.time_stamp_ <= ?", Argument::Time)
            .where("fromLogNumber", "t.id_ >= ?", Argument::Integer)
            .where("toLogNumber", "t.id_ <= ?", Argument::Integer)
            .foreign("scopeId scopeDefinitionId subScopeId scopeType");
        made.sorts = {{"logNumber", "t.id_"}, {"timeStamp", "t.time_stamp_"}};
        made.default_sort = "logNumber";
        return made;
    }();
    return list;
}

const List<Activity>& running_activities() {
    static const auto list = [] {
        List<Activity> made = activities();
        for (std::string* from : {&made.from, &made.outline.from}) {
            *from =
                fmt::format("(select * from {} a where proc_inst_id_ in (select id_ from act_ru_execution))", *from);
        }
        return made;
    }();
    return list;
}

Query insert_comment(const Comment& comment) { return save_row(Saving::Insert, "act_hi_comment", comment); }

Query delete_comment(const Id& id) { return Query("delete from act_hi_comment where id_ = $1", id); }

Query insert_attachment(const Attachment& attachment) {
    return save_row(Saving::Insert, "act_hi_attachment", attachment);
}

Query delete_attachment(const Id& id) {
    return Query(
        "with gone as (delete from act_hi_attachment where id_ = $1 returning content_id_)"
        " delete from act_ge_bytearray where id_ = (select content_id_ from gone)",
        id);
}

Query insert_detail(const Detail& detail) { return save_row(Saving::Insert, "act_hi_detail", detail); }

Query insert_former_link(const Link& link, Time end) {
    return Query(
        "insert into sluice_former_link (id_, task_id_, type_, user_id_, create_time_, end_time_) select $1, $2, $3, "
        "$4,"
        " greatest($5, max(end_time_)), $6 from sluice_former_link where task_id_ = $2 and type_ = $3",
        link.id, link.task_id, link.type, Fields::unless_empty(link.user), link.create_time, end);
}

}  // namespace sluice::runtime::store

#include "runtime/store/approvals.h"

#include <algorithm>
#include <array>

#include "runtime/store/layouts.h"
#include "runtime/store/lists/runtime_lists.h"

namespace sluice::runtime::store {

static void fields(Fields& walk, FlowTask& task) {
    walk("id", task.id);
    walk("instance_id", task.instance_id);
    walk("node_id", task.node_id);
    walk("node_name", task.name);
    walk("status", task.status);
    walk("assignee", task.assignee);
    walk("delegator", task.delegator);
    walk("path_status", task.path_status);
    walk("co_sign_total", task.total);
    walk("co_sign_completed", task.completed);
    walk("create_time", task.create_time);
    walk("due_time", task.due_time);
    walk("end_time", task.end_time);
}

static void fields(Fields& walk, FlowInstance& instance) {
    walk("id", instance.id);
    walk("definition_id", instance.definition_id);
    walk("status", instance.status);
    walk("name", instance.name);
    walk.loaded("(select coalesce(name_, key_) from act_re_procdef where id_ = t.definition_id)",
                instance.process_name);
    walk("business_key", instance.business_key);
    walk("starter", instance.starter);
    walk("reason", instance.reason);
    walk("resume_on", instance.resume_on);
    walk("start_time", instance.start_time);
    walk("end_time", instance.end_time);
}

namespace {

/// An array of the instance `$1` and all that it called.
constexpr std::string_view family = R"(array(
    with recursive family (id) as (
        select $1 collate "C"
        union
        select unnest(array(
            select id_::text from sluice_past_instance where super_process_instance_id_ = id
            union all
            select c.id_::text from act_ru_execution p
            join act_ru_execution c on c.root_proc_inst_id_ = p.root_proc_inst_id_ and c.super_exec_ = p.id_
            where p.proc_inst_id_ = id)) from family)
    select id from family))";

/// By Folder, from Done on: the `id`, `at` and `tenant` of the user `$1`'s rows.
constexpr std::array<std::string_view, 3> folders{
    "select id_ as id, end_time_ as at, tenant_id_ as tenant from sluice_past_task"
    " where assignee_ = $1 and completed_by_ is not null",
    "select e.id_ as id, e.start_time_ as at, e.tenant_id_ as tenant from act_ru_identitylink l"
    " join act_ru_execution e on e.id_ = l.proc_inst_id_"
    " where l.user_id_ = $1 and l.type_ = 'starter' and e.super_exec_ is null union all"
    " select id_, start_time_, tenant_id_ from sluice_past_instance"
    " where start_user_id_ = $1 and super_process_instance_id_ is null",
    "select instance_id as id, max(create_time) as at, tenant_id as tenant from sluice_log"
    " where action = 'COPY' and targets @> array[$1] group by instance_id, tenant_id"};

template <typename R>
std::vector<R> by_ids(Database& database, std::string_view view, const std::vector<Id>& ids) {
    return read_rows<R>(database.by_key.run(
        Query(fmt::format("select {} from {} t where id = any($1) order by array_position($1, id::text collate \"C\")",
                          select_list<R>(), view),
              ids)));
}

template <typename R>
std::vector<R> of_family(Database& database, std::string_view view, std::string_view order, const Id& instance_id) {
    return read_rows<R>(
        database.by_key.run(Query(fmt::format("select {} from {} t where instance_id = any({}) order by {}",
                                              select_list<R>(), view, family, order),
                                  instance_id)));
}

FolderPage to_do(Database& database, const std::string& user, const Text& tenant, std::int64_t start,
                 std::int64_t size) {
    Search search{.filters = {{"candidateOrAssigned", Value::string(user)}},
                  .sort = "createTime",
                  .descending = true,
                  .start = start,
                  .size = size};
    if (tenant) search.filters.emplace("tenantId", Value::string(*tenant));
    const RawPage page = run_search(database, tasks(), "t.id_", search);
    return {page.rows.texts(), page.total};
}

}  // namespace

std::vector<LogEntry> log_of(Database& database, const Id& instance_id) {
    std::vector<LogEntry> found = of_family<LogEntry>(
        database, "flow_log", "case when action = 'COMPLETE' then create_time end, id", instance_id);
    // Entries are in the order of their commits, which their times need not be. Plain completions have only a time.
    const auto entries =
        std::find_if(found.begin(), found.end(), [](const LogEntry& each) { return each.action != "COMPLETE"; });
    std::vector<LogEntry> merged;
    auto completion = found.begin();
    for (auto entry = entries; entry != found.end(); ++entry) {
        const auto precedes = [&] {
            return completion->time < entry->time ||
                   (completion->time == entry->time && completion->task_id != entry->task_id);
        };
        while (completion != entries && precedes()) merged.push_back(std::move(*completion++));
        merged.push_back(std::move(*entry));
    }
    merged.insert(merged.end(), completion, entries);
    return merged;
}

std::vector<FlowTask> flow_tasks_of(Database& database, const Id& instance_id) {
    return of_family<FlowTask>(database, "flow_task", "create_time, id", instance_id);
}

std::vector<FlowTask> flow_tasks(Database& database, const std::vector<Id>& ids) {
    return by_ids<FlowTask>(database, "flow_task", ids);
}

std::vector<FlowInstance> flow_instances(Database& database, const std::vector<Id>& ids) {
    return by_ids<FlowInstance>(database, "flow_instance", ids);
}

bool takes_part(Database& database, const Id& instance_id, const std::string& user) {
    const std::string sql = fmt::format(
        "select exists (select from flow_instance where id = $1 and starter = $2)"
        " or exists (select from flow_log where instance_id = any({0}) and (operator = $2 or $2 = any(targets)))"
        " or exists (select from flow_task t where instance_id = any({0}) and ($2 in (assignee, owner) or exists ("
        "  select from act_ru_identitylink where task_id_ = t.id and offered_since_ is not null and (user_id_ = $2"
        "  or group_id_ = any(array(select group_id_ from sluice_member where user_id_ = $2))))))",
        family);
    return database.by_key.run(Query(sql, instance_id, user)).at(0).as<bool>();
}

FolderPage folder_page(Database& database, Folder folder, const std::string& user, const Text& tenant,
                       std::int64_t start, std::int64_t size) {
    if (folder == Folder::ToDo) return to_do(database, user, tenant, start, size);
    const Result result = database.indexed_searches.run(
        Query(fmt::format("with found as ({}), kept as (select * from found where $2 is null or tenant = $2)"
                          " select array(select id::text from kept order by at desc, id desc offset $3 limit $4),"
                          " (select count(*) from kept)",
                          folders.at(static_cast<std::size_t>(folder) - 1)),
              user, tenant, start, size));
    return {result.at(0).as<std::vector<Id>>(), result.at(0, 1).number()};
}

std::vector<std::pair<Id, Id>> tasks_held_by(Database& database, const std::string& user, const Text& tenant) {
    const Result result = database.by_key.run(Query(
        "select id_, coalesce((select root_proc_inst_id_ from act_ru_execution e where e.id_ = t.proc_inst_id_), id_)"
        " from act_ru_task t where (assignee_ = $1 or owner_ = $1 and approval_::json ->> 'delegator' = $1)"
        " and ($2 is null or tenant_id_ = $2)",
        user, tenant));
    std::vector<std::pair<Id, Id>> held;
    held.reserve(result.size());
    for (int row = 0; row < result.size(); ++row) held.emplace_back(result.at(row).text(), result.at(row, 1).text());
    return held;
}

std::optional<DecidedTask> decided_task(Database& database, const Id& id) {
    const Result found = database.by_key.run(
        Query("select proc_inst_id_, execution_id_, task_def_key_, assignee_, approval_, is_void_ is null"
              " from sluice_past_task where id_ = $1 and completed_by_ is not null",
              id));
    if (found.empty()) return std::nullopt;
    return DecidedTask{found.at(0).text(),        found.at(0, 1).text(),     found.at(0, 2).text(),
                       found.at(0, 3).as<Text>(), found.at(0, 4).as<Text>(), found.at(0, 5).as<bool>()};
}

Query void_decisions(const std::vector<Id>& instance_ids, const std::vector<int>& visits,
                     const std::vector<Id>& task_ids) {
    return Query(
        "with voided as (update sluice_log set valid_flag = 0 where instance_id = any($1)"
        " and action in ('APPROVE', 'REJECT') and (visit = any($2) or task_id = any($3)) returning task_id)"
        " update sluice_past_task set is_void_ = true where id_ = any($3 || array(select task_id::text from voided))",
        instance_ids, visits, task_ids);
}

Query carry_decisions(const Id& instance_id, int from_visit, int to_visit) {
    return Query("update sluice_log set visit = $3 where instance_id = $1 and visit = $2", instance_id, from_visit,
                 to_visit);
}

}  // namespace sluice::runtime::store

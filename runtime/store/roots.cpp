#include "runtime/store/roots.h"

#include <unordered_map>

#include "runtime/store/layouts.h"

namespace sluice::runtime::store {
namespace {

/// The ids in $1, and the running instances that those roots have called.
constexpr std::string_view members =
    "($1 || array(select id_::text from act_ru_execution where root_proc_inst_id_ = any($1) and super_exec_ is not "
    "null))";

/// The rows that meet any of the conditions, which never overlap. Each condition gets a scan of its own index.
std::string rows_where(std::string_view select, std::string_view table,
                       std::initializer_list<std::string_view> conditions) {
    std::string sql;
    for (const std::string_view condition : conditions) {
        sql += fmt::format("{}select {} from {} t where {}", sql.empty() ? "" : " union all ", select, table,
                           fmt::format(fmt::runtime(condition), members));
    }
    return sql;
}

/// In the order in which `assemble` reads them.
const std::vector<std::string>& root_queries() {
    static const std::vector<std::string> all = [] {
        constexpr std::string_view in_instance = "proc_inst_id_ = any({})";
        std::vector<std::string> queries{
            rows_where(select_list<RootRow>(), "sluice_root", {"id_ = any($1)"}),
            rows_where(select_list<Execution>(), "act_ru_execution", {in_instance}),
            rows_where(select_list<Task>(), "act_ru_task",
                       {in_instance, "id_ = any($1) and proc_inst_id_ || '' is null"}),
            rows_where(select_list<Variable>(), "act_ru_variable", {in_instance, "task_id_ = any($1)"}),
            rows_where(select_list<Subscription>(), "act_ru_event_subscr",
                       {"coalesce(proc_inst_id_, proc_def_id_) = any({})"}),
            rows_where(
                select_list<Link>(), "act_ru_identitylink",
                {in_instance, "proc_def_id_ = any($1)",
                 "task_id_ = any($1 || array(select id_::text from act_ru_task where proc_inst_id_ = any({})))"}),
            rows_where(select_list<Attempt>(), "async_task_record", {"process_instance_id = any({}) and is_open"}),
        };
        constexpr std::string_view of_instance = "process_instance_id_ = any({})";
        constexpr std::string_view of_none = "coalesce(proc_def_id_, id_) = any($1) and process_instance_id_ is null";
        for (const JobState state : job_states) {
            const std::string select = describe(blank_job(state)).select;
            queries.push_back(state == JobState::External
                                  ? rows_where(select, table_of(state), {of_instance})
                                  : rows_where(select, table_of(state), {of_instance, of_none}));
        }
        return queries;
    }();
    return all;
}

Query past_query(const std::vector<Id>& ids) {
    return Query(
        fmt::format("with recursive family (id) as (select unnest({}) collate \"C\" union select unnest(array("
                    "select id_::text from sluice_past_instance where super_process_instance_id_ = id)) from family)"
                    " select {} from sluice_pack t where proc_inst_id_ = any(array(select id from family))",
                    members, select_list<Pack>()),
        ids);
}

std::vector<Result> read_snapshot(Database& database, const std::vector<Id>& ids, bool with_past) {
    std::vector<Query> queries{Query("begin isolation level repeatable read read only")};
    for (const std::string& sql : root_queries()) queries.emplace_back(sql, ids);
    if (with_past) queries.push_back(past_query(ids));
    queries.emplace_back("commit");
    return database.by_key.run_together(queries);
}

std::vector<std::unique_ptr<Root>> assemble(const std::vector<Id>& ids, const std::vector<Result>& results) {
    auto result = results.begin();
    std::unordered_map<Id, RootRow> stored;
    for (RootRow& row : read_rows<RootRow>(*++result)) stored[row.id] = row;

    std::vector<std::unique_ptr<Root>> roots;
    // By the id of a root, an execution or a task.
    std::unordered_map<std::string_view, Root*> holders;
    for (const Id& id : ids) {
        const RootRow& row = stored[id];
        holders[id] = roots.emplace_back(std::make_unique<Root>(id, row.revision, row.last_number)).get();
    }
    for (Execution& execution : read_rows<Execution>(*++result)) {
        // An id that was asked for may be that of a called instance, which is no root.
        const auto holder = holders.find(execution.root_id);
        if (holder == holders.end()) continue;
        Root* root = holder->second;
        holders.emplace(root->executions.load(std::move(execution)).id, root);
    }
    const auto distribute = [&]<typename R>(Table<R> Root::*table, const R& blank, auto otherwise) {
        for (R& row : read_rows(*++result, blank)) {
            auto holder = holders.find(row.owner());
            if (holder == holders.end()) holder = holders.find(otherwise(row));
            if (holder == holders.end()) continue;
            Root* root = holder->second;
            const R& loaded = (root->*table).load(std::move(row));
            if constexpr (std::is_same_v<R, Task>) holders.emplace(loaded.id, root);
        }
    };
    const auto itself = [](const Row& row) { return std::string_view(row.id); };
    const auto definition = [](const auto& row) {
        return std::string_view(row.definition_id.empty() || !row.instance_id.empty() ? row.id : row.definition_id);
    };
    distribute(&Root::tasks, Task(), itself);
    distribute(&Root::variables, Variable(), [](const Variable& row) { return std::string_view(row.instance_id); });
    distribute(&Root::subscriptions, Subscription(), definition);
    distribute(&Root::links, Link(), itself);
    distribute(&Root::attempts, Attempt(), itself);
    for (const JobState state : job_states) distribute(&Root::jobs, blank_job(state), definition);
    return roots;
}

Id first_text(Database& database, const Query& query) {
    const Result result = database.by_key.run(query);
    return result.empty() ? Id() : result.at(0).text();
}

}  // namespace

std::vector<std::unique_ptr<Root>> load_roots(Database& database, const std::vector<Id>& ids) {
    return assemble(ids, read_snapshot(database, ids, false));
}

RootWithPast load_with_past(Database& database, const Id& root_id) {
    const std::vector<Id> ids{root_id};
    const std::vector<Result> results = read_snapshot(database, ids, true);
    return {std::move(assemble(ids, results).front()), read_rows<Pack>(results[results.size() - 2])};
}

std::vector<Pack> load_past(Database& database, const Id& root_id) {
    return read_rows<Pack>(database.by_key.run(past_query({root_id})));
}

std::vector<Variable> past_variables(Database& database, const Id& instance_id, const Id& execution_id) {
    return read_rows<Variable>(database.by_key.run(
        Query(fmt::format("select {} from sluice_past_variable t where proc_inst_id_ = $1 and execution_id_ = $2"
                          " and task_id_ is null",
                          select_list<Variable>()),
              instance_id, execution_id)));
}

std::map<Id, std::int64_t> revisions(Database& database, const std::vector<Id>& ids) {
    const Result result =
        database.by_key.run(Query("select id_, revision_ from sluice_root where id_ = any($1) union all select '', "
                                  "revision_ from sluice_catalogue",
                                  ids));
    std::map<Id, std::int64_t> found;
    for (int row = 0; row < result.size(); ++row) found.emplace(result.at(row).text(), result.at(row, 1).number());
    return found;
}

Id root_of_execution(Database& database, const Id& id) {
    return first_text(database, Query("select root_proc_inst_id_ from act_ru_execution where id_ = $1", id));
}

Id root_of_task(Database& database, const Id& id) {
    return first_text(database, Query("select coalesce((select root_proc_inst_id_ from act_ru_execution e"
                                      " where e.id_ = t.proc_inst_id_), t.id_) from act_ru_task t where id_ = $1",
                                      id));
}

Id root_of_job(Database& database, const Id& id) {
    std::string sql;
    for (const std::string_view table : job_tables) {
        sql += (sql.empty() ? "" : " union all ") + rows_where(job_root_sql, table, {"id_ = $1"});
    }
    return first_text(database, Query(sql, id));
}

Id root_of_past_instance(Database& database, const Id& id) {
    Id outermost = root_of_execution(database, id);
    if (!outermost.empty()) return outermost;
    for (Id next = id; !next.empty();) {
        const Result found =
            database.by_key.run(Query("select super_process_instance_id_ from act_hi_procinst where id_ = $1", next));
        if (found.empty()) break;
        outermost = std::exchange(next, found.at(0).text());
    }
    return outermost;
}

std::vector<Id> roots_of_definitions(Database& database, const std::vector<Id>& definition_ids) {
    return database.searches
        .run(Query("select distinct root_proc_inst_id_ from act_ru_execution where parent_id_ is null"
                   " and proc_def_id_ = any($1)",
                   definition_ids))
        .texts();
}

std::vector<Subscription> start_subscriptions(Database& database, std::string_view type, std::string_view name,
                                              std::string_view tenant) {
    return read_rows<Subscription>(database.by_key.run(
        Query(fmt::format("select {} from act_ru_event_subscr t"
                          " where event_type_ = $1 and event_name_ = $2 and tenant_id_ = $3 and proc_inst_id_ is null",
                          select_list<Subscription>()),
              type, name, tenant)));
}

std::vector<Id> roots_subscribed(Database& database, std::string_view type, std::string_view name,
                                 std::string_view tenant, const Text& business_key) {
    Query query(
        "select distinct (select root_proc_inst_id_ from act_ru_execution e where e.id_ = t.proc_inst_id_)"
        " from act_ru_event_subscr t where event_type_ = $1 and event_name_ = $2 and tenant_id_ = $3 and "
        "proc_inst_id_ ",
        type, name, tenant);
    const std::string key = business_key ? query.bind(*business_key) : "";
    query.sql += business_key
                     ? fmt::format("= any(array(select id_ from act_ru_execution where business_key_ = {}))", key)
                     : "is not null";
    return database.by_key.run(query).texts();
}

std::vector<Id> sub_tasks(Database& database, const Id& task_id) {
    return database.by_key
        .run(Query("select id_ from act_ru_task where parent_task_id_ = $1 and proc_inst_id_ || '' is null", task_id))
        .texts();
}

}  // namespace sluice::runtime::store

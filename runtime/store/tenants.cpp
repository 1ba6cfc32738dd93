#include "runtime/store/tenants.h"

#include <fmt/format.h>

#include <map>

namespace sluice::runtime::store {
namespace {

struct Lookup {
    std::string_view noun;
    /// Selects the tenant of the thing `$1`.
    std::string sql;
};

std::string in_tables(std::initializer_list<std::string_view> tables) {
    std::vector<std::string> selects;
    for (const std::string_view table : tables) {
        selects.push_back(fmt::format("select tenant_id_ from {} where id_ = $1", table));
    }
    return fmt::format("{}", fmt::join(selects, " union all "));
}

/// The tenant of the row of `table` that a select names.
std::string by_way_of(std::string_view table, std::string_view select) {
    return fmt::format("select tenant_id_ from {} where id_ = ({})", table, select);
}

const Lookup& lookup_of(Thing thing) {
    static const std::map<Thing, Lookup> lookups{
        {Thing::Deployment, {"a deployment", in_tables({"act_re_deployment"})}},
        {Thing::Definition, {"a process definition", in_tables({"act_re_procdef"})}},
        {Thing::Draft, {"a model", in_tables({"act_re_model"})}},
        {Thing::Template,
         {"a template",
          by_way_of(
              "act_re_procdef",
              "select process_definition_id from sluice_template where uuid = $1 order by version desc limit 1")}},
        {Thing::Execution,
         {"a process instance or execution", in_tables({"act_ru_execution", "sluice_past_instance"})}},
        {Thing::Task, {"a task", in_tables({"act_ru_task", "sluice_past_task"})}},
        {Thing::Variable,
         {"a variable instance",
          fmt::format("select {} from (select proc_inst_id_::text, task_id_::text from act_ru_variable where id_ = $1"
                      " union all select id, id from (select sluice_variable_holder($1) collate \"C\" as id) holder"
                      " limit 1) t",
                      holders_tenant)}},
        {Thing::Detail,
         {"a historic detail", fmt::format("select {} from act_hi_detail t where id_ = $1", holders_tenant)}},
        {Thing::Job,
         {"a job", in_tables({"act_ru_external_job", "act_ru_job", "act_ru_timer_job", "act_ru_suspended_job",
                              "act_ru_deadletter_job"})}},
        {Thing::Subscription, {"an event subscription", in_tables({"act_ru_event_subscr"})}},
        {Thing::Attempt,
         {"a step's attempt",
          fmt::format("select {} from (select process_instance_id as proc_inst_id_, null as task_id_"
                      " from async_task_record where async_task_id = $1) t",
                      holders_tenant)}},
        {Thing::Batch, {"a batch", in_tables({"sluice_batch"})}},
        {Thing::BatchPart,
         {"a batch part", by_way_of("sluice_batch", "select batch_id_ from sluice_batch_part where id_ = $1")}},
        {Thing::Message, {"a message", in_tables({"sluice_message"})}},
        {Thing::User, {"a user", in_tables({"act_id_user"})}},
        {Thing::Token, {"a token", by_way_of("act_id_user", "select user_id_ from act_id_token where id_ = $1")}},
    };
    return lookups.at(thing);
}

}  // namespace

std::string_view noun_of(Thing thing) { return lookup_of(thing).noun; }

Text tenant_of(Database& database, Thing thing, const Id& id) {
    const Result found = database.by_key.run(Query(lookup_of(thing).sql, id));
    return found.empty() ? Text() : found.at(0).text();
}

bool has_bound_users(Database& database) {
    return !database.by_key.run(Query("select from act_id_user where tenant_id_ <> '' limit 1")).empty();
}

}  // namespace sluice::runtime::store

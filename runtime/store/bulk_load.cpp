#include "runtime/store/bulk_load.h"

#include <fmt/format.h>

#include <map>

#include "bpmn/value/json_writer.h"
#include "runtime/store/schema.h"

namespace sluice::runtime::store {
namespace {

constexpr std::size_t batch_bytes = std::size_t{4} << 20U;
/// As the migration that creates sluice_imported_visit has it.
constexpr int visits_per_part = 32;

constexpr std::string_view find_contents = R"(
    select what from (values
        ('deployments', exists (select from act_re_deployment)), ('running work', exists (select from sluice_root)),
        ('history', exists (select from sluice_past_instance) or exists (select from sluice_past_task)),
        ('models', exists (select from act_re_model)), ('runs', exists (select from sluice_run)),
        ('users or groups', exists (select from act_id_user where id_ <> 'admin') or exists (select from act_id_group))
    ) found (what, present) where present)";

/// The statements that drop and rebuild the large tables' indexes. A key stays where an upsert or a trigger needs it.
constexpr std::string_view find_indexes = R"(
    select string_agg(case when conname is null then format('drop index %s;', indexrelid::regclass)
                           else format('alter table %s drop constraint %I;', indrelid::regclass, conname) end, ''),
           string_agg(case when conname is null then pg_get_indexdef(indexrelid) || ';'
                           else format('alter table %s add constraint %I %s;', indrelid::regclass, conname,
                                       pg_get_constraintdef(c.oid)) end, '')
    from pg_index left join pg_constraint c on conindid = indexrelid
    where indrelid = any('{sluice_past_instance, sluice_past_task, sluice_pack, sluice_imported_visit, sluice_former_link,
                           act_hi_comment, act_hi_detail, act_ru_execution, act_ru_variable, act_ru_identitylink}'::regclass[])
       or indrelid = 'act_ru_task'::regclass and not indisprimary)";

/// A run that has parameters and no instance has not started yet.
constexpr std::string_view make_runs = R"(
    insert into sluice_run (run_id, revision, process_definition_id, process_instance_id, param_json, create_time)
    select case row_number() over (partition by run_id order by running desc, start_time desc)
           when 1 then run_id else instance_id end, 1, definition_id, instance_id, parameters, start_time
    from imported_run on conflict do nothing;
    insert into sluice_run (run_id, process_definition_id, create_time)
    select distinct on (run_id) run_id, process_definition_id, create_time from process_node_param
    where process_instance_id is null order by run_id, update_time desc on conflict do nothing)";

/// For the views that would unpack every entry only to count it.
const std::map<std::string_view, std::string_view> counts{
    {"act_hi_actinst", "select sum(weight_)::bigint from sluice_activity_outline"},
    {"act_hi_varinst", "select count(*) from sluice_variable_outline"},
    {"act_hi_identitylink",
     "select (select coalesce(sum(json_array_length(links_::json)), 0) from sluice_pack)"
     " + (select count(*) from act_ru_identitylink where proc_def_id_ is null and history_level_ >= 4)"
     " + (select count(*) from sluice_former_link) + (select count(assignee_) + count(owner_) from act_hi_taskinst)"},
    {"act_ge_bytearray", "select count(deployment_id_) from act_ge_bytearray"},
};

void require_unserved(Connection& connection) {
    const Query servers(
        "select from pg_stat_activity where datname = current_database() and application_name = 'sluice'");
    if (!connection.run(servers).empty()) fail(Fault::Conflict, "Sluice is serving this database. Stop it first.");
}

void begin(Connection& connection) {
    connection.run_script(
        "set application_name = 'sluice import'; set statement_timeout = 0; set maintenance_work_mem = '256MB';"
        " set idle_in_transaction_session_timeout = 0; begin");
    // Before the migrations, which must not hold up a server, and again after, when no other can have started.
    require_unserved(connection);
    migrate(connection);
    connection.run_script("select pg_stat_clear_snapshot()");
    require_unserved(connection);
    const std::vector<std::string> contents = connection.run(Query(std::string(find_contents))).texts();
    if (!contents.empty()) {
        fail(Fault::Conflict, "Sluice's database already has {}. Import into an empty one.", fmt::join(contents, ", "));
    }
}

}  // namespace

BulkLoad::BulkLoad(const std::optional<std::string>& url)
    : visit_ids_("sluice_imported_visit", {{"proc_inst_id_"}, {"part_", SqlType::Integer}, {"ids_"}}),
      runs_("imported_run", {{"run_id"},
                             {"instance_id"},
                             {"definition_id"},
                             {"running", SqlType::Boolean},
                             {"start_time", SqlType::Timestamp},
                             {"parameters"}}) {
    if (!url) return;
    begin(connection_.emplace(*url, Planning::Search));
    statements_.emplace(*connection_, "");
    connection_->run_script(
        "update sluice_catalogue set revision_ = revision_ + 1; create temporary table imported_run (run_id text,"
        " instance_id text, definition_id text, running boolean, start_time timestamp, parameters text)");
    set_indexes_aside();
}

void BulkLoad::check(const std::string& url) {
    Connection connection(url, Planning::Search);
    begin(connection);
    connection.run_script("rollback");
}

void BulkLoad::set_indexes_aside() {
    const Result found = connection_->run(Query(std::string(find_indexes)));
    connection_->run_script(found.at(0, 0).text());
    rebuilding_ = found.at(0, 1).text();
}

std::unique_ptr<const Writes> BulkLoad::encode(const Root& root) {
    auto writes = std::make_unique<Writes>(0);
    writes->add(root, {});
    return writes;
}

void BulkLoad::add(std::unique_ptr<const Writes> root) {
    bytes_ += root->bytes() + sizeof(Writes);
    roots_.push_back(std::move(root));
    send_if_full();
}

void BulkLoad::add(Query statement) {
    for (const Query::Parameter& parameter : statement.parameters)
        bytes_ += parameter.bytes ? parameter.bytes->size() : 0;
    queries_.push_back(std::move(statement));
    send_if_full();
}

void BulkLoad::drain_if_full(PlainRows& rows) {
    if (rows.bytes() >= batch_bytes / 4) add(rows.take());
}

void BulkLoad::keep_visit_ids(const Id& instance_id, const std::vector<std::pair<int, std::string_view>>& ids) {
    // Even an empty part makes the instance known to sluice_visit_holder.
    std::map<int, std::vector<std::string_view>> parts{{0, {}}};
    for (const auto& [number, id] : ids) {
        std::vector<std::string_view>& part = parts[number / visits_per_part];
        const auto place = static_cast<std::size_t>(number % visits_per_part);
        part.resize(std::max(part.size(), place + 1));
        part[place] = id;
    }
    for (const auto& [number, part] : parts) {
        JsonWriter out;
        out.begin_array();
        for (const std::string_view id : part) out.value_or_null(id);
        visit_ids_ << instance_id << number << out.end_array().take();
    }
    drain_if_full(visit_ids_);
}

void BulkLoad::add_run(std::string_view run_id, const Execution& instance, bool running, std::string_view parameters) {
    runs_ << run_id << instance.id << instance.definition_id << running << instance.start_time << parameters;
    drain_if_full(runs_);
}

void BulkLoad::send_if_full() {
    if (bytes_ >= batch_bytes) send();
}

void BulkLoad::send() {
    bytes_ = 0;
    auto roots = std::exchange(roots_, {});
    auto queries = std::exchange(queries_, {});
    if (!connection_) return;
    wait();
    sending_ = std::async(std::launch::async, [this, roots = std::move(roots), queries = std::move(queries)]() mutable {
        std::vector<const Writes*> batch;
        batch.reserve(roots.size());
        for (const auto& root : roots) batch.push_back(root.get());
        statements_->append(queries, batch);
        roots.clear();
        if (!queries.empty()) connection_->run_together(queries);
    });
}

void BulkLoad::wait() {
    if (sending_.valid()) sending_.get();
}

void BulkLoad::finish() {
    add(visit_ids_.take());
    add(runs_.take());
    send();
    wait();
    if (!connection_) return;
    connection_->run_script(std::string(make_runs));
    connection_->run_script(rebuilding_);
    connection_->run_script(
        "select setval(pg_get_serial_sequence('act_hi_tsk_log', 'id_'), max(id_)) from act_hi_tsk_log");
    const Query analysing(
        "select string_agg(format('analyze %I;', relname), '') from pg_class where relkind = 'r' and relname ~"
        " '^(act|sluice)_' and pg_table_is_visible(oid) and pg_relation_size(oid) > 1000000");
    connection_->run_script(connection_->run(analysing).at(0).text());
}

std::int64_t BulkLoad::count(std::string_view table) {
    const auto special = counts.find(table);
    const Query query(special == counts.end() ? fmt::format("select count(*) from {}", table)
                                              : std::string(special->second));
    return connection_.value().run(query).at(0).number();
}

void BulkLoad::commit() { connection_.value().run_script("commit"); }

}  // namespace sluice::runtime::store

#include "runtime/store/erasure.h"

#include <fmt/core.h>

namespace sluice::runtime::store {
namespace {

/// Follows `noted`, which has the ids of the tasks and instances that are erased.
constexpr std::string_view erase_notes = R"(
    comments as (
        delete from act_hi_comment where task_id_ = any((select ids from noted)::text[])
        or proc_inst_id_ = any((select ids from noted)::text[])),
    attachments as (
        delete from act_hi_attachment where task_id_ = any((select ids from noted)::text[])
        or proc_inst_id_ = any((select ids from noted)::text[]) returning content_id_),
    details as (
        delete from act_hi_detail where task_id_ = any((select ids from noted)::text[])
        or proc_inst_id_ = any((select ids from noted)::text[]) returning bytearray_id_),
    contents as (
        delete from act_ge_bytearray
        where id_ = any(array(select content_id_ from attachments union all select bytearray_id_ from details))),
    former_links as (delete from sluice_former_link where task_id_ = any((select ids from noted)::text[])),
    task_log as (delete from act_hi_tsk_log where task_id_ = any((select ids from noted)::text[])))";

/// Follows `named`, which has the ids of ended tasks. They and their standalone sub-tasks are then in `tasks`.
constexpr std::string_view erase_task_family = R"(
    task_family (id) as (
        select id from named
        union
        select unnest(array(
            select id_::text from sluice_past_task where parent_task_id_ = id and proc_inst_id_ || '' is null))
        from task_family
    ), task_ids as (select array(select id from task_family) as ids),
    tasks as (
        delete from sluice_past_task where id_ = any((select ids from task_ids)::text[]) returning id_, proc_inst_id_),
    own_values as (
        delete from act_ge_bytearray where id_ = any(array(
            select bytearray_id_ from sluice_past_variable
            where standalone_task_id_ = any((select ids from task_ids)::text[])))),
    own_packs as (delete from sluice_pack where task_id_ = any((select ids from task_ids)::text[])))";

constexpr std::string_view erase_family = R"(
    with recursive family (id) as (
        select id_::text from sluice_past_instance where {} = any($1)
        union
        select unnest(array(select id_::text from sluice_past_instance where super_process_instance_id_ = id)) from family
    ), doomed as (select array(select id from family) as ids),
    large_values as (
        delete from act_ge_bytearray where id_ = any(array(
            select bytearray_id_ from sluice_past_variable
            where proc_inst_id_ = any((select ids from doomed)::text[]) and bytearray_id_ is not null))),
    packs as (delete from sluice_pack where proc_inst_id_ = any((select ids from doomed)::text[])),
    old_ids as (delete from sluice_imported_visit where proc_inst_id_ = any((select ids from doomed)::text[])),
    named (id) as (select id_::text from sluice_past_task where proc_inst_id_ = any((select ids from doomed)::text[])),
    {},
    noted as (select array(select id from family union all select id_::text from tasks) as ids), {},
    log as (delete from sluice_log where instance_id = any((select ids from doomed)::text[])),
    repairs as (delete from sluice_repair_log where instance_id = any((select ids from doomed)::text[])),
    unrepaired as (
        delete from sluice_bulk_repair_item where instance_id = any((select ids from doomed)::text[]) and error is not null),
    attempts as (delete from async_task_record where process_instance_id = any((select ids from doomed)::text[])),
    runs as (delete from sluice_run where process_instance_id = any((select ids from doomed)::text[])),
    parameters as (delete from process_node_param where process_instance_id = any((select ids from doomed)::text[]))
    delete from sluice_past_instance where id_ = any((select ids from doomed)::text[]))";

/// A task of an instance shares its pack with other things, so its entries are cut out.
constexpr std::string_view erase_task_rows = R"(
    with recursive named (id) as (select unnest($1) collate "C"), {},
    noted as (select ids from task_ids), {},
    owners as (select array(select proc_inst_id_::text from tasks) as ids),
    large_values as (
        delete from act_ge_bytearray where id_ = any(array(
            select bytearray_id_ from sluice_past_variable
            where proc_inst_id_ = any((select ids from owners)::text[]) and task_id_ = any($1))))
    update sluice_pack set
        variables_ = (select jsonb_agg(v)::text from jsonb_array_elements(variables_::jsonb) v
                      where coalesce(v ->> 11, '') <> all($1)),
        names_ = (select array_agg(v ->> 2) from jsonb_array_elements(variables_::jsonb) v
                  where coalesce(v ->> 11, '') <> all($1)),
        links_ = (select jsonb_agg(l)::text from jsonb_array_elements(links_::jsonb) l
                  where coalesce(l ->> 5, '') <> all($1))
    where proc_inst_id_ = any((select ids from owners)::text[]))";

}  // namespace

Query erase_instances(const std::vector<Id>& instance_ids) {
    return Query(fmt::format(erase_family, "id_", erase_task_family, erase_notes), instance_ids);
}

Query erase_packs(const Id& instance_id) {
    return Query("delete from sluice_pack where proc_inst_id_ = $1", instance_id);
}

Query erase_instances_of(const std::vector<Id>& definition_ids) {
    return Query(fmt::format(erase_family, "proc_def_id_", erase_task_family, erase_notes), definition_ids);
}

Query erase_tasks(const std::vector<Id>& task_ids) {
    return Query(fmt::format(erase_task_rows, erase_task_family, erase_notes), task_ids);
}

std::vector<Id> still_running(Database& database, const std::vector<Id>& instance_ids) {
    return database.by_key.run(Query("select id_ from act_ru_execution where id_ = any($1)", instance_ids)).texts();
}

}  // namespace sluice::runtime::store

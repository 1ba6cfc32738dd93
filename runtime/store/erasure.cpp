#include "runtime/store/erasure.h"

#include <fmt/core.h>

namespace sluice::runtime::store {
namespace {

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
    tasks as (delete from sluice_past_task where proc_inst_id_ = any((select ids from doomed)::text[])),
    attempts as (delete from async_task_record where process_instance_id = any((select ids from doomed)::text[])),
    parameters as (delete from process_node_param where process_instance_id = any((select ids from doomed)::text[]))
    delete from sluice_past_instance where id_ = any((select ids from doomed)::text[]))";

/// A task of an instance shares its pack with other things, so its entries are cut out.
constexpr std::string_view erase_task_rows = R"(
    with tasks as (delete from sluice_past_task where id_ = any($1) returning proc_inst_id_),
    owners as (select array(select proc_inst_id_::text from tasks) as ids),
    large_values as (
        delete from act_ge_bytearray where id_ = any(array(
            select bytearray_id_ from sluice_past_variable where standalone_task_id_ = any($1)
            union all
            select bytearray_id_ from sluice_past_variable
            where proc_inst_id_ = any((select ids from owners)::text[]) and task_id_ = any($1)))),
    own_packs as (delete from sluice_pack where task_id_ = any($1))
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
    return Query(fmt::format(erase_family, "id_"), instance_ids);
}

Query erase_instances_of(const std::vector<Id>& definition_ids) {
    return Query(fmt::format(erase_family, "proc_def_id_"), definition_ids);
}

Query erase_tasks(const std::vector<Id>& task_ids) { return Query(std::string(erase_task_rows), task_ids); }

}  // namespace sluice::runtime::store

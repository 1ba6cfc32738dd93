#include "runtime/store/derivations.h"

namespace sluice::runtime::store {

Id definition_of_version(Database& database, std::string_view key, std::string_view tenant,
                         std::optional<int> version) {
    const Result found =
        database.by_key.run(Query("select id_ from act_re_procdef where key_ = $1 and tenant_id_ = $2 and version_ > 0"
                                  " and version_ = coalesce($3, version_) order by version_ desc limit 1",
                                  key, tenant, version));
    return found.empty() ? Id() : found.at(0).text();
}

Query relabel_history(const Id& instance_id, const Id& definition_id) {
    return Query(
        "with tasks as (update sluice_past_task set proc_def_id_ = $2 where proc_inst_id_ = $1)"
        " update sluice_pack set proc_def_id_ = $2 where proc_inst_id_ = $1",
        instance_id, definition_id);
}

Query insert_derived_definition(const Id& id, const Id& deployment_id, const Id& source_id) {
    return Query(R"(
        with source as (select * from act_re_procdef where id_ = $3),
        deployment as (
            update act_re_deployment d
            set derived_from_ = s.id_, derived_from_root_ = coalesce(s.derived_from_root_, s.id_)
            from act_re_deployment s where d.id_ = $2 and s.id_ = (select deployment_id_ from source))
        insert into act_re_procdef (
            id_, deployment_id_, key_, tenant_id_, resource_name_, version_, name_, description_, category_,
            has_start_form_key_, has_graphical_notation_, suspension_state_, derived_from_, derived_from_root_,
            derived_version_)
        select $1, $2, key_, tenant_id_, resource_name_, 0, name_, description_, category_, has_start_form_key_,
               has_graphical_notation_, 1, id_, coalesce(derived_from_root_, id_),
               (select max(derived_version_) + 1 from act_re_procdef d
                where d.key_ = source.key_ and d.tenant_id_ = source.tenant_id_)
        from source)",
                 id, deployment_id, source_id);
}

}  // namespace sluice::runtime::store

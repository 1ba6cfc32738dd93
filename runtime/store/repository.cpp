#include "runtime/store/repository.h"

#include "runtime/store/layouts.h"

namespace sluice::runtime::store {
namespace {

template <typename... Values>
std::vector<Definition> definitions(Database& database, std::string_view condition, const Values&... values) {
    return read_rows<Definition>(database.by_key.run(Query(
        fmt::format("select {} from act_re_procdef t where {}", select_list<Definition>(), condition), values...)));
}

template <typename R>
std::optional<R> first(std::vector<R> rows) {
    return rows.empty() ? std::nullopt : std::optional(std::move(rows.front()));
}

}  // namespace

std::optional<Definition> definition_by_id(Database& database, const Id& id) {
    return first(definitions(database, "id_ = $1", id));
}

std::optional<Definition> newest_definition(Database& database, std::string_view key, std::string_view tenant,
                                            const Id& deployment_id) {
    return first(definitions(
        database,
        "key_ = $1 and tenant_id_ = $2 and $3 in ('', deployment_id_) and version_ > 0 order by version_ desc limit 1",
        key, tenant, deployment_id));
}

std::optional<Definition> newest_definition_outside(Database& database, const Definition& leaving) {
    return first(definitions(
        database,
        "key_ = $1 and tenant_id_ = $2 and deployment_id_ <> $3 and version_ > 0 order by version_ desc limit 1",
        leaving.key, leaving.tenant, leaving.deployment_id));
}

std::vector<Definition> definitions_of(Database& database, const Id& deployment_id) {
    return definitions(database, "deployment_id_ = $1", deployment_id);
}

std::optional<Deployment> deployment_by_id(Database& database, const Id& id) {
    return first(read_rows<Deployment>(database.by_key.run(
        Query(fmt::format("select {} from act_re_deployment t where id_ = $1", select_list<Deployment>()), id))));
}

std::vector<std::string> resource_names(Database& database, const Id& deployment_id) {
    return database.by_key
        .run(Query("select name_ from act_ge_bytearray where deployment_id_ = $1 union select dgrm_resource_name_"
                   " from act_re_procdef where deployment_id_ = $1 and dgrm_resource_name_ is not null order by name_",
                   deployment_id))
        .texts();
}

Text resource_content(Database& database, const Id& deployment_id, std::string_view name) {
    return first(database.by_key
                     .run(Query("select bytes_ from act_ge_bytearray where deployment_id_ = $1 and name_ = $2",
                                deployment_id, name))
                     .texts());
}

Query insert_deployment(const Deployment& deployment) {
    return Query(
        "insert into act_re_deployment (id_, name_, category_, key_, tenant_id_, parent_deployment_id_, deploy_time_)"
        " values ($1, $2, $3, $4, $5, $6, $7)",
        deployment.id, deployment.name, deployment.category, deployment.key, deployment.tenant, deployment.parent_id,
        deployment.time);
}

Query insert_resource(const Id& id, const Id& deployment_id, const bpmn::Resource& resource) {
    return Query("insert into act_ge_bytearray (id_, deployment_id_, name_, bytes_) values ($1, $2, $3, $4)", id,
                 deployment_id, resource.name, Bytes{resource.content});
}

Query insert_definition(const Definition& definition) {
    return Query(
        "insert into act_re_procdef (id_, deployment_id_, key_, tenant_id_, resource_name_, version_, name_,"
        " description_, category_, dgrm_resource_name_, has_start_form_key_, has_graphical_notation_,"
        " suspension_state_) values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, 1)",
        definition.id, definition.deployment_id, definition.key, definition.tenant, definition.resource_name,
        definition.version, definition.name, definition.description, definition.category,
        definition.diagram_resource_name, definition.has_start_form, definition.has_diagram);
}

Query update_definition(const Definition& definition) {
    return Query("update act_re_procdef set category_ = $2, suspension_state_ = $3, rev_ = rev_ + 1 where id_ = $1",
                 definition.id, definition.category, definition.suspended ? 2 : 1);
}

Query delete_deployment(const Id& id) {
    return Query(
        "with resources as (delete from act_ge_bytearray where deployment_id_ = $1),"
        " drafts as (update act_re_model set deployment_id_ = null where deployment_id_ = $1),"
        " definitions as (delete from act_re_procdef where deployment_id_ = $1 returning id_),"
        " drawings as (delete from sluice_drawing where process_definition_id in (select id_ from definitions))"
        " delete from act_re_deployment where id_ = $1",
        id);
}

Query require_no_other_roots(const std::vector<Id>& definition_ids, const std::vector<Id>& root_ids) {
    return Query(
        "select sluice_stale('roots') where exists (select root_proc_inst_id_ from act_ru_execution"
        " where parent_id_ is null and proc_def_id_ = any($1) except select unnest($2))",
        definition_ids, root_ids);
}

}  // namespace sluice::runtime::store

#include "runtime/store/templates.h"

#include "runtime/store/single_row.h"

namespace sluice::runtime::store {

void fields(Fields& walk, TemplateVersion& row) {
    walk("uuid", row.uuid);
    walk("version", row.version);
    walk("name", row.name);
    walk("process_definition_id", row.definition_id);
    walk("approve_flow_id", row.approve_flow_id);
    walk.nullable("approval_instance_id", row.approval_instance_id);
    walk("approved", row.approved);
    walk("deleted", row.deleted);
    walk("create_user", row.create_user, 255);
    walk("create_time", row.create_time);
}

namespace {

struct WholeVersion {
    TemplateVersion row;
    std::string document, view_content;
};

void fields(Fields& walk, WholeVersion& whole) {
    fields(walk, whole.row);
    walk("document", whole.document);
    walk("view_content", whole.view_content);
}

template <typename... Values>
std::vector<TemplateVersion> select(Pool& pool, std::string_view condition, const Values&... values) {
    const std::string& columns = select_list<TemplateVersion>();
    return read_rows<TemplateVersion>(
        pool.run(Query(fmt::format("select {} from sluice_template t where {}", columns, condition), values...)));
}

std::optional<TemplateVersion> first_of(std::vector<TemplateVersion> rows) {
    return rows.empty() ? std::nullopt : std::optional(std::move(rows.front()));
}

}  // namespace

std::optional<TemplateVersion> template_version(Database& database, const Id& uuid, std::optional<int> version) {
    return first_of(select(
        database.by_key, "uuid = $1 and not deleted and version = coalesce($2, version) order by version desc limit 1",
        uuid, version));
}

std::optional<TemplateVersion> template_of_definition(Database& database, const Id& definition_id) {
    return first_of(select(database.by_key, "process_definition_id = $1", definition_id));
}

std::vector<TemplateVersion> template_versions(Database& database, const Id& uuid) {
    return select(database.by_key, "uuid = $1 and not deleted order by version", uuid);
}

Text definition_for_run(Database& database, const Id& uuid, const std::string& id_or_run) {
    const Query query(R"(
        select coalesce(
            (select process_definition_id from sluice_template where uuid = $1 and process_definition_id = (
                select proc_def_id_ from act_ru_execution
                where id_ = coalesce((select process_instance_id from sluice_run where run_id = $2), $2))),
            (select process_definition_id from simulation_flow_template where uuid = $1)))",
                      uuid, id_or_run);
    return database.by_key.run(query).at(0).as<Text>();
}

TemplatePage list_templates(Database& database, const Text& name, const Text& tenant, int start, int size) {
    const std::string wanted =
        " from simulation_flow_template where ($1 is null or name = $1)"
        " and ($2 is null or process_definition_id in (select id_ from act_re_procdef where tenant_id_ = $2))";
    return {select(database.searches,
                   "(uuid, version) in (select uuid, version" + wanted + ") order by uuid desc offset $3 limit $4",
                   name, tenant, start, size),
            database.searches.run(Query("select count(*)" + wanted, name, tenant)).at(0).number()};
}

std::string template_document(Database& database, const TemplateVersion& version) {
    return database.by_key
        .run(Query("select document from sluice_template where uuid = $1 and version = $2", version.uuid,
                   version.version))
        .at(0)
        .text();
}

std::optional<InstanceEnd> instance_end(Database& database, const Id& instance_id) {
    const Result result = database.by_key.run(
        Query("select end_time_ is not null, delete_reason_ from act_hi_procinst where id_ = $1", instance_id));
    if (result.empty()) return std::nullopt;
    return InstanceEnd{result.at(0, 0).as<bool>(), result.at(0, 1).as<Text>()};
}

Query insert_template(const TemplateVersion& version, std::string_view document, std::string_view view_content) {
    return save_row(Saving::Insert, "sluice_template",
                    WholeVersion{version, std::string(document), std::string(view_content)});
}

Query carry_over_runs(const TemplateVersion& version) {
    return Query(R"(
        with earlier as (select process_definition_id as id from sluice_template where uuid = $1 and version = $2 - 1),
        moved as (update sluice_run set process_definition_id = $3, revision = revision + 1
                  where process_definition_id = (select id from earlier) and process_instance_id is null
                  returning run_id)
        insert into process_node_param (run_id, node_id, process_definition_id, param_json, create_time, update_time)
        select run_id, node_id, $3, param_json, create_time, update_time from process_node_param
        where run_id = any(array(select run_id from moved)) and process_definition_id = (select id from earlier))",
                 version.uuid, version.version, version.definition_id);
}

Query mark_template_approved(const TemplateVersion& version) {
    return Query("update sluice_template set approved = true where uuid = $1 and version = $2", version.uuid,
                 version.version);
}

Query mark_template_deleted(const Id& uuid) {
    return Query("update sluice_template set deleted = true where uuid = $1", uuid);
}

}  // namespace sluice::runtime::store

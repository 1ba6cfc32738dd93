#include "runtime/store/drafts.h"

#include "runtime/store/single_row.h"

namespace sluice::runtime::store {

void fields(Fields& walk, Draft& draft) {
    std::string tenant = draft.tenant.value_or("");
    walk("id_", draft.id);
    walk("name_", draft.name, 255);
    walk("key_", draft.key, 255);
    walk("category_", draft.category, 255);
    walk("meta_info_", draft.meta_info, 4000);
    walk("deployment_id_", draft.deployment_id, 64);
    walk("tenant_id_", tenant, 255);
    walk("version_", draft.version);
    walk("create_time_", draft.create_time);
    walk("last_update_time_", draft.update_time);
    walk.loaded("t.editor_source_value_id_", draft.source_id);
    walk.loaded("t.editor_source_extra_value_id_", draft.extra_id);
    if (walk.reading()) draft.tenant = tenant;
}

const List<Draft>& drafts() {
    static const auto list = [] {
        List<Draft> made;
        made.noun = "a model";
        made.from = "act_re_model";
        made.sorts = {{"id", "t.id_"},
                      {"key", "t.key_"},
                      {"name", "t.name_"},
                      {"category", "t.category_"},
                      {"version", "t.version_"},
                      {"createTime", "t.create_time_"},
                      {"lastUpdateTime", "t.last_update_time_"}};
        made.default_sort = "id";
        made.equal("id", "id_")
            .equal("key", "key_")
            .text("name", "t.name_")
            .text("category", "t.category_")
            .where("categoryNotEquals", "t.category_ is distinct from ?")
            .equal("version", "version_", Argument::Integer)
            .flag("latestVersion",
                  "t.version_ = (select max(version_) from act_re_model m"
                  " where m.key_ = t.key_ and m.tenant_id_ = t.tenant_id_)")
            .equal("deploymentId", "deployment_id_")
            .flag("deployed", "t.deployment_id_ is not null", "t.deployment_id_ is null")
            .tenant();
        // Flowable stores a new model's missing tenant as NULL, which sorts last.
        made.sorts["tenantId"] = "nullif(t.tenant_id_, '')";
        return made;
    }();
    return list;
}

Query insert_draft(const Draft& draft) { return save_row(Saving::Insert, "act_re_model", draft); }

Query update_draft(const Draft& draft) { return save_row(Saving::Update, "act_re_model", draft); }

Query save_draft_file(const Id& id, DraftFile file, std::string_view content, Time now) {
    const std::string column = file == DraftFile::Source ? "editor_source_value_id_" : "editor_source_extra_value_id_";
    return Query(fmt::format("with model as (update act_re_model set {0} = coalesce({0}, $2), last_update_time_ = $4"
                             " where id_ = $1 returning {0})"
                             " insert into act_ge_bytearray (id_, name_, bytes_) select {0}, 'source', $3 from model"
                             " on conflict (id_) do update set bytes_ = $3",
                             column),
                 id, digest(id + column), Bytes{content}, now);
}

Query delete_draft(const Id& id) {
    return Query(
        "with model as (delete from act_re_model where id_ = $1 returning *) delete from act_ge_bytearray where id_ ="
        " any(array(select unnest(array[editor_source_value_id_, editor_source_extra_value_id_]) from model))",
        id);
}

}  // namespace sluice::runtime::store

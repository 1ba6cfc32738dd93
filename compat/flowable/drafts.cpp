/// `repository/models`.
#include "runtime/commands/drafts.h"

#include "compat/flowable/endpoints.h"
#include "compat/flowable/files.h"
#include "compat/flowable/paging.h"
#include "runtime/store/single_row.h"

namespace sluice::flowable {
namespace {

namespace store = runtime::store;
using store::Draft;
using store::DraftFile;

constexpr std::string_view models = "repository/models";

void write_draft(Shape& out, const Draft& draft) {
    const std::string url = out.url(models, draft.id);
    out.identity(models, draft.id)
        .reference("deployment", paths::deployments, draft.deployment_id.value_or(""))
        .field("name", draft.name)
        .field("key", draft.key)
        .field("category", draft.category)
        .field("version", draft.version)
        .field("metaInfo", draft.meta_info)
        .field("tenantId", draft.tenant)
        .field("createTime", draft.create_time)
        .field("lastUpdateTime", draft.update_time)
        .field("sourceUrl", draft.source_id.empty() ? Text() : url + "/source")
        .field("sourceExtraUrl", draft.extra_id.empty() ? Text() : url + "/source-extra");
}

/// Only the members that the body has are changed.
Response save(const Call& call, const Text& id) {
    const Body body = call.body();
    const Draft saved = runtime::save_draft(call.engine, call.caller(), id, [&](Draft& draft) {
        for (const auto& [name, member] : {std::pair{"name", &Draft::name},
                                           {"key", &Draft::key},
                                           {"category", &Draft::category},
                                           {"metaInfo", &Draft::meta_info},
                                           {"deploymentId", &Draft::deployment_id},
                                           {"tenantId", &Draft::tenant}}) {
            if (body.has(name)) draft.*member = body.text(name);
        }
        draft.tenant = call.tenant_for(draft.tenant);
        if (body.has("version")) draft.version = body.integer("version");
    });
    return object(
        call, [&](Shape& out) { write_draft(out, saved); }, id ? 200 : 201);
}

Response read_file(DraftFile file, const Call& call) {
    const Draft draft = store::get(call.database(), store::drafts(), call.id());
    Text content = store::load_bytes(call.database(), file == DraftFile::Source ? draft.source_id : draft.extra_id);
    if (!content) fail(Fault::NotFound, "The model '{}' has no such source.", draft.id);
    return {200, "application/octet-stream", std::move(*content), {}};
}

Response write_file(DraftFile file, const Call& call) {
    runtime::save_draft_file(call.engine, call.caller(), call.id(), file, uploaded_file(call).content);
    return Response::empty(204);
}

}  // namespace

void add_drafts(Router& router) {
    router.add("GET repository/models", paged(store::drafts(), write_draft));
    router.add("POST repository/models", [](const Call& call) { return save(call, {}); });
    router.add("GET repository/models/{}", single(store::drafts(), write_draft));
    router.add("PUT repository/models/{}", [](const Call& call) { return save(call, call.id()); });
    router.add("DELETE repository/models/{}", [](const Call& call) {
        runtime::delete_draft(call.engine, call.caller(), call.id());
        return Response::empty(204);
    });
    router.add("GET repository/models/{}/source", std::bind_front(read_file, DraftFile::Source));
    router.add("PUT repository/models/{}/source", std::bind_front(write_file, DraftFile::Source));
    router.add("GET repository/models/{}/source-extra", std::bind_front(read_file, DraftFile::Extra));
    router.add("PUT repository/models/{}/source-extra", std::bind_front(write_file, DraftFile::Extra));
}

}  // namespace sluice::flowable

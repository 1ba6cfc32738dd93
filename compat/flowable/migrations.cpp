/// Migration, its batches, and injection.
#include "runtime/commands/migrations.h"

#include <limits>

#include "bpmn/value/text.h"
#include "compat/flowable/endpoints.h"
#include "compat/flowable/paging.h"
#include "runtime/commands/injections.h"
#include "runtime/store/batches.h"

namespace sluice::flowable {
namespace {

namespace store = runtime::store;

constexpr std::string_view batches = "management/batches";

/// What a batch and each of its parts show alike.
void write_batch_basics(Shape& out, const store::Batch& batch) {
    out.field("batchType", batch.type)
        .field("searchKey", batch.source_id)
        .field("searchKey2", batch.target_id)
        .field("createTime", batch.create_time)
        .field("tenantId", batch.tenant);
}

void write_batch(Shape& out, const store::Batch& batch) {
    write_batch_basics(out.identity(batches, batch.id), batch);
    out.field("status", batch.status).field("completeTime", batch.complete_time);
}

void write_part(const store::Batch& batch, Shape& out, const store::BatchPart& part) {
    write_batch_basics(out.identity("management/batch-parts", part.id).reference("batch", batches, batch.id), batch);
    out.nulls({"subScopeId"})
        .field("scopeId", part.instance_id)
        .field("scopeType", "bpmn")
        .field("status", part.status)
        .field("completeTime", part.complete_time);
}

Response list_parts(const Call& call) {
    const store::Batch batch = store::get(call.database(), store::batches(), call.id());
    store::Search all{.filters = {{"batchId", Value::string(batch.id)}}, .size = std::numeric_limits<int>::max()};
    if (const Text status = call.parameter("status")) all.filters.emplace("status", Value::string(*status));
    return objects(call, store::find(call.database(), store::batch_parts(), all).rows,
                   std::bind_front(write_part, batch));
}

Response show_part(const Call& call) {
    const store::BatchPart part = store::get(call.database(), store::batch_parts(), call.id());
    const store::Batch batch = store::get(call.database(), store::batches(), part.batch_id);
    return object(call, [&](Shape& out) { write_part(batch, out, part); });
}

Response part_document(const Call& call) {
    const store::BatchPart part = store::get(call.database(), store::batch_parts(), call.id());
    if (!part.complete_time) fail(Fault::NotFound, "The batch part '{}' has no result yet.", part.id);
    return object(call, [&](Shape& out) {
        out.field("resultStatus", part.status);
        if (part.failure) out.field("resultMessage", part.failure);
    });
}

api::Endpoint with_document(void (*command)(runtime::Engine&, runtime::Caller, const Id&, std::string_view)) {
    return [command](const Call& call) {
        command(call.engine, call.caller(), call.id(), call.request.body);
        return Response::empty(200);
    };
}

Response inject(const Call& call) {
    const Body body = call.body();
    const std::string type = body.required_text("injectionType");
    runtime::Injection injection{{body.text("id").value_or(""), body.text("name"), body.text("assignee")}};
    injection.task_id = body.text("taskId");
    if (api::same_word(type, "subprocess")) {
        injection.definition_id = body.required_text("processDefinitionId");
    } else if (!api::same_word(type, "task")) {
        fail(Fault::Invalid, "Expected 'task' or 'subprocess' for 'injectionType', found {}", quote(type));
    }
    runtime::inject(call.engine, call.caller(), call.id(), injection);
    return Response::empty(200);
}

}  // namespace

void add_migrations(Router& router) {
    router.add("POST runtime/process-instances/{}/inject", inject);
    router.add("POST runtime/process-instances/{}/migrate", with_document(runtime::migrate_instance));
    router.add("POST repository/process-definitions/{}/migrate", with_document(runtime::migrate_definition));
    router.add("POST repository/process-definitions/{}/batch-migrate", with_document(runtime::start_migration_batch));

    router.add("GET management/batches", paged(store::batches(), write_batch));
    router.add("GET management/batches/{}", single(store::batches(), write_batch));
    router.add("DELETE management/batches/{}", [](const Call& call) {
        runtime::delete_batch(call.engine, call.caller(), call.id());
        return Response::empty(204);
    });
    router.add("GET management/batches/{}/batch-document", [](const Call& call) {
        return Response::json(store::get(call.database(), store::batches(), call.id()).document);
    });
    router.add("GET management/batches/{}/batch-parts", list_parts);
    router.add("GET management/batch-parts/{}", show_part);
    router.add("GET management/batch-parts/{}/batch-part-document", part_document);
}

}  // namespace sluice::flowable

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "api/router.h"
#include "bpmn/value/json_writer.h"
#include "runtime/store/layouts.h"

/// The JSON in which Flowable's API shows each kind of thing. A function writes the fields of an object that its
/// caller opens and closes.
namespace sluice::flowable {

using api::Body;
using api::Call;
using api::Response;
using api::Router;
using runtime::Id;
using runtime::Text;

/// A writer that knows the API's address.
class Shape : public JsonWriter {
public:
    explicit Shape(const Call& request) : call(request) {}

    [[nodiscard]] std::string url(std::string_view collection, std::string_view id) const;
    /// `id` and `url`.
    Shape& identity(std::string_view collection, std::string_view id);
    /// `<name>Id` and `<name>Url`, both null for an empty id.
    Shape& reference(std::string_view name, std::string_view collection, std::string_view id);
    /// Fields that only other engines fill.
    Shape& nulls(std::initializer_list<std::string_view> names);

    const Call& call;
};

/// Answers with the object whose fields `write` writes.
template <typename Write>
Response object(const Call& call, Write write, int status = 200) {
    Shape out(call);
    out.begin_object();
    write(out);
    return Response::json(out.end_object().take(), status);
}

/// Writes an array with an object for each item.
template <typename Items, typename Write>
void write_objects(Shape& out, const Items& items, Write write) {
    out.begin_array();
    for (const auto& item : items) {
        out.begin_object();
        write(out, item);
        out.end_object();
    }
    out.end_array();
}

template <typename Items, typename Write>
Response objects(const Call& call, const Items& items, Write write, int status = 200) {
    Shape out(call);
    write_objects(out, items, write);
    return Response::json(out.take(), status);
}

void write_deployment(Shape& out, const runtime::Deployment& deployment);
void write_definition(Shape& out, const runtime::Definition& definition);
/// Without `variables`. Flowable's answer to a PUT does not name the definition.
void write_instance(Shape& out, const runtime::Execution& instance, const Id& caller_id, bool ended,
                    bool name_definition = true);
void write_execution(Shape& out, const runtime::Execution& execution);
/// Without `variables`.
void write_task(Shape& out, const runtime::Task& task);
void write_job(Shape& out, const runtime::Job& job);
/// What the management API and the worker API share.
void write_job_basics(Shape& out, const runtime::Job& job);
void write_subscription(Shape& out, const runtime::Subscription& subscription);
/// These two are without `variables`.
void write_past_instance(Shape& out, const runtime::PastInstance& instance);
void write_past_task(Shape& out, const runtime::PastTask& task);
/// `instances` is the collection in which its instance is addressed.
void write_activity(Shape& out, const runtime::store::Activity& activity, std::string_view instances);

/// Such as `management/timer-jobs`.
[[nodiscard]] std::string_view collection_of(runtime::JobState state);

namespace paths {
inline constexpr std::string_view deployments = "repository/deployments";
inline constexpr std::string_view definitions = "repository/process-definitions";
inline constexpr std::string_view instances = "runtime/process-instances";
inline constexpr std::string_view executions = "runtime/executions";
inline constexpr std::string_view tasks = "runtime/tasks";
inline constexpr std::string_view past_instances = "history/historic-process-instances";
inline constexpr std::string_view past_tasks = "history/historic-task-instances";
}  // namespace paths

}  // namespace sluice::flowable

#include "api/v1/files.h"

#include <algorithm>

#include "api/http/download.h"
#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"
#include "files/node_files.h"
#include "runtime/commands/local_steps.h"
#include "runtime/commands/runs.h"
#include "runtime/store/local_steps.h"
#include "runtime/store/steps.h"

namespace sluice::api {
namespace {

using files::FileSettings;
using files::NodeFiles;
using files::Place;
using files::Side;

constexpr std::string_view file_upload = "PUT instances/{}/nodes/{}/files/{}/*";
constexpr std::string_view log_upload = "PUT instances/{}/nodes/{}/log";

Side side_of(const Call& call) {
    const std::string& side = call.arguments[2];
    if (side != "input" && side != "output") fail(Fault::NotFound, "Expected input or output, found {}", quote(side));
    return side == "input" ? Side::Input : Side::Output;
}

const std::string& name_of(const Call& call) { return call.arguments[3]; }

bool is_own(const Call& call, const Place& place) {
    if (place.assignee == call.user) return true;
    runtime::assign_local_steps(call.engine);
    return call.user ==
           runtime::store::local_user(call.database(), place.instance_id, place.slot.node_id, place.execution_id);
}

/// Those who are no operators do not learn whether a run or a node exists.
Place place_of(const Call& call) {
    const files::Address address{call.id(), call.arguments[1], call.parameter("round"), call.parameter("asyncTaskId")};
    if (call.is_operator()) return files::locate(call.engine, address);
    try {
        Place place = files::locate(call.engine, address);
        if (is_own(call, place)) return place;
    } catch (const Error& error) {
        if (error.fault() != Fault::NotFound) throw;
    }
    fail(Fault::Forbidden, "Only operators, and the user whose step it is, may use the files of a node.");
}

Place existing(Place place) {
    if (!place.run_exists)
        fail(Fault::NotFound, "Could not find a process instance or run with id '{}'.", place.run_id);
    return place;
}

JsonWriter& begin_item(JsonWriter& out, const files::Item& item) {
    out.begin_object().field("name", printable(item.entry.name)).field("size", item.entry.size);
    return item.source.empty() ? out : out.field("source", item.source);
}

Response list(const Call& call, const FileSettings& settings) {
    const NodeFiles node(settings, existing(place_of(call)));
    JsonWriter out;
    out.begin_object().field("directory", node.directory(side_of(call))).key("files").begin_array();
    for (const files::Item& item : node.list(side_of(call))) {
        const Time modified(std::chrono::seconds(item.entry.modified.tv_sec));
        begin_item(out, item).field("modified", format_time_briefly(modified));
        out.field("encodedName", encode_path(item.entry.name)).end_object();
    }
    return Response::json(out.end_array().end_object().take());
}

Response get(const Call& call, const FileSettings& settings) {
    const std::string& name = name_of(call);
    files::File file = NodeFiles(settings, existing(place_of(call))).open(side_of(call), name);
    return download(call.request, std::move(file.descriptor), name.substr(name.rfind('/') + 1));
}

files::Content body_of(const Call& call, const FileSettings& settings) {
    if (call.request.header("Content-Type").starts_with("multipart/form-data")) {
        fail(Fault::Invalid, "The body must be the file itself, not a form. With curl, use -T.");
    }
    if (!call.request.header("Content-Range").empty()) fail(Fault::Invalid, "A file is uploaded whole, not in ranges");
    return [&](const Sink& sink) { call.request.read_upload(settings.max_upload_megabytes << 20U, sink); };
}

Response stored(const std::string& name, std::uint64_t size) {
    return Response::json(JsonWriter().begin_object().field("name", name).field("size", size).end_object().take(), 201);
}

Response put(const Call& call, const FileSettings& settings) {
    const Place place = place_of(call);
    const files::Content body = body_of(call, settings);
    const std::uint64_t size = NodeFiles(settings, place).store(side_of(call), name_of(call), [&](const Sink& sink) {
        if (!place.run_exists) {
            call.engine.run(call.caller(),
                            [&](runtime::Command& command) { runtime::open_run(command, place.run_id, {}); });
        }
        body(sink);
    });
    return stored(name_of(call), size);
}

Response remove(const Call& call, const FileSettings& settings) {
    NodeFiles(settings, existing(place_of(call))).remove(side_of(call), name_of(call));
    return Response::empty(204);
}

/// The attempt with that number, or else the newest. Operators aside, a user reads only those of their own token.
std::optional<runtime::Attempt> attempt_of(const Call& call, const Place& place, const Text& number) {
    const bool own_token = !call.is_operator() || call.parameter("round");
    std::optional<runtime::Attempt> found;
    for (const runtime::Attempt& attempt : runtime::store::attempts_of(call.database(), place.instance_id)) {
        if (attempt.node_id != place.slot.node_id || (own_token && attempt.execution_id != place.execution_id))
            continue;
        if (!number || *number == std::to_string(attempt.number)) found = attempt;
    }
    return found;
}

Response get_log(const Call& call, const FileSettings& settings) {
    const Place place = existing(place_of(call));
    const std::string& node_id = place.slot.node_id;
    const std::optional<runtime::Attempt> attempt = attempt_of(call, place, call.parameter("attempt"));
    if (!attempt) fail(Fault::NotFound, "'{}' has had no such attempt", node_id);

    std::optional<files::File> log;
    if (attempt->log) {
        log = files::open_log(settings, *attempt->log);
    } else if (attempt->id == attempt_of(call, place, {})->id) {
        log = NodeFiles(settings, place).open_log();
    }
    if (!log) fail(Fault::NotFound, "Attempt {} of '{}' has no log", attempt->number, node_id);
    Response response =
        download(call.request, std::move(log->descriptor), node_id + ".log", "text/plain; charset=utf-8");
    response.headers.emplace_back("Sluice-Attempt", std::to_string(attempt->number));
    return response;
}

Response put_log(const Call& call, const FileSettings& settings) {
    if (!call.parameter("asyncTaskId")) fail(Fault::Invalid, "'asyncTaskId' is required");
    return stored("log", NodeFiles(settings, place_of(call)).store_log(body_of(call, settings)));
}

}  // namespace

void add_files(Router& router, const FileSettings& settings) {
    const auto add = [&](std::string_view pattern, Response (*serve)(const Call&, const FileSettings&)) {
        router.add(pattern, [serve, &settings](const Call& call) { return serve(call, settings); }).access =
            Access::User;
    };
    add("GET instances/{}/nodes/{}/files/{}", list);
    add("GET instances/{}/nodes/{}/files/{}/*", get);
    add(file_upload, put);
    add("DELETE instances/{}/nodes/{}/files/{}/*", remove);
    add("GET instances/{}/nodes/{}/log", get_log);
    add(log_upload, put_log);
}

bool is_upload(const Request& request) {
    constexpr std::string_view prefix = "/api/v1/";
    if (request.method != "PUT" || !request.path.starts_with(prefix)) return false;
    static const Router uploads = [] {
        Router router;
        for (const std::string_view pattern : {file_upload, log_upload}) router.add(pattern, {});
        return router;
    }();
    return uploads.match(request.method, std::string_view(request.path).substr(prefix.size())).route != nullptr;
}

std::string preview_inputs(runtime::Engine& engine, const FileSettings& settings, const files::Address& address) {
    const NodeFiles node(settings, existing(files::locate(engine, address)));
    JsonWriter out;
    out.begin_array();
    for (const files::Item& item : node.list(Side::Input)) begin_item(out, item).end_object();
    return out.end_array().take();
}

}  // namespace sluice::api

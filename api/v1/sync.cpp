#include "api/v1/sync.h"

#include <algorithm>
#include <span>

#include "bpmn/load/xml.h"
#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"
#include "runtime/commands/sync.h"

namespace sluice::api {
namespace {

using runtime::Id;
using runtime::Sync;

/// A misspelt `dryRun` or `tenantId` must not pass for one that was left out.
void refuse_unknown(const Body& body, std::span<const std::string_view> fields,
                    std::initializer_list<std::string_view> others) {
    for (const auto& [name, value] : body.members()) {
        if (std::count(fields.begin(), fields.end(), name) + std::count(others.begin(), others.end(), name) == 0) {
            fail(Fault::Invalid, "There is no field {}", quote(name));
        }
    }
}

void read_fields(const Body& body, std::span<const std::string_view> names, std::span<Text> fields) {
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (body.has(names[index])) fields[index] = body.text(names[index]).value_or("");
    }
}

void read_entry(const Body& body, Sync::Person& person) {
    refuse_unknown(body, runtime::person_fields, {"id"});
    read_fields(body, runtime::person_fields, person.fields);
}

void read_entry(const Body& body, Sync::Team& team) {
    refuse_unknown(body, runtime::team_fields, {"id", "members"});
    read_fields(body, runtime::team_fields, team.fields);
    if (!body.has("members")) return;
    const std::vector<Id> members = body.texts("members");
    team.members.emplace(members.begin(), members.end());
}

template <typename Entry>
std::optional<std::map<Id, Entry>> read_list(const Body& body, std::string_view name) {
    if (!body.has(name)) return std::nullopt;
    std::map<Id, Entry> entries;
    const std::vector<Body> objects = body.objects(name);
    for (std::size_t index = 0; index < objects.size(); ++index) {
        try {
            const auto [entry, is_new] = entries.try_emplace(objects[index].required_text("id"));
            if (!is_new) fail(Fault::Invalid, "The id {} is listed twice", quote(entry->first));
            read_entry(objects[index], entry->second);
        } catch (const Error& error) {
            fail(error.fault(), "{}[{}]: {}", name, index, error.what());
        }
    }
    return entries;
}

void write_changes(JsonWriter& out, const runtime::SyncReport::Changes& changes) {
    out.begin_object();
    for (const auto& [name, ids] :
         {std::pair{"created", &changes.created}, {"updated", &changes.updated}, {"removed", &changes.removed}}) {
        out.key(name).begin_array();
        for (const Id& id : *ids) out.value(id);
        out.end_array();
    }
    out.field("unchanged", changes.unchanged).end_object();
}

/// The body is often a file that a tool has exported, such as PowerShell in UTF-16.
Body body_of(const Call& call) {
    try {
        return Body(bpmn::to_utf8(call.request.body));
    } catch (const bpmn::XmlError& error) {
        fail(Fault::Invalid, "Line {}: {}", error.line, error.what());
    }
}

Response synchronise(const Call& call) {
    const Body body = body_of(call);
    refuse_unknown(body, {}, {"users", "groups", "removeMissing", "dryRun"});
    const auto asks = [&](std::string_view name) { return body.flag(name) || call.asks(name); };
    const Sync sync{read_list<Sync::Person>(body, "users"), read_list<Sync::Team>(body, "groups"),
                    asks("removeMissing"), asks("dryRun")};
    const runtime::SyncReport report = runtime::synchronise(call.engine, call.caller(), sync);
    JsonWriter out;
    write_changes(out.begin_object().field("dryRun", sync.dry_run).key("users"), report.users);
    write_changes(out.key("groups"), report.groups);
    return Response::json(out.end_object().take());
}

}  // namespace

void add_sync(Router& router) { router.add("POST directory/sync", synchronise).access = Access::Administrator; }

}  // namespace sluice::api

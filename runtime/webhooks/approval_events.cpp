#include "runtime/webhooks/approval_events.h"

#include <algorithm>
#include <map>
#include <string>

#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"
#include "runtime/approvals/log.h"

namespace sluice::runtime {
namespace {

const std::map<std::string_view, std::string>& types_by_action() {
    static const auto types = [] {
        using namespace actions;
        std::map<std::string_view, std::string> made;
        for (const std::string_view action :
             {approve,  reject,    accept,    fallback, add_signer, remove_signer, transfer, delegate,
              reclaim,  send_back, take_back, withdraw, resubmit,   copy,          nudge,    remind,
              escalate, alert,     skip,      timeout,  suspend,    resume,        terminate}) {
            std::string& type = made[action] = "approval." + to_lower(action);
            std::replace(type.begin(), type.end(), '_', '-');
        }
        return made;
    }();
    return types;
}

}  // namespace

std::string_view event_type_of(std::string_view action) {
    const auto found = types_by_action().find(action);
    return found == types_by_action().end() ? std::string_view() : found->second;
}

std::vector<std::string_view> approval_event_types() {
    std::vector<std::string_view> types;
    for (const auto& [action, type] : types_by_action()) types.emplace_back(type);
    return types;
}

std::vector<EngineEvent> approval_events_of(const Root& root) {
    std::vector<EngineEvent> events;
    for (const LogEntry& entry : root.closed.log) {
        JsonWriter out;
        out.begin_object().field_or_null("processInstanceId", entry.instance_id);
        out.field_or_null("processDefinitionId", entry.definition_id).field_or_null("taskId", entry.task_id);
        out.field_or_null("nodeId", entry.node_id).field("nodeName", entry.node_name).field("action", entry.action);
        out.field("operator", entry.user).field("comment", entry.comment).key("targets").begin_array();
        for (const std::string& target : entry.targets) out.value(target);
        events.push_back({event_type_of(entry.action), entry.tenant, out.end_array().end_object().take()});
    }
    return events;
}

}  // namespace sluice::runtime

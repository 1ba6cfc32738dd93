#include "runtime/webhooks/webhooks.h"

#include <algorithm>

#include "bpmn/value/json_writer.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/outside.h"
#include "runtime/webhooks/approval_events.h"
#include "runtime/webhooks/events.h"

namespace sluice::runtime {
namespace {

using namespace std::chrono_literals;

/// Together they last a little over five hours.
constexpr int attempts = 12;
constexpr Duration shortest_pause = 5s;
constexpr Duration longest_pause = 1h;

std::string body_of(const EngineEvent& event, const Id& id, Time time) {
    JsonWriter out;
    out.begin_object().field("id", id).field("type", event.type).field("time", time).field("tenantId", event.tenant);
    return out.key("data").raw(event.data).end_object().take();
}

void order_sending(Command& command, const std::string& webhook, const EngineEvent& event, const Id& event_id) {
    Job job = new_job(command, webhook_handler);
    job.correlation_id = event_id;
    job.configuration = webhook;
    job.element_id = event.type;
    job.tenant = event.tenant;
    job.payload = body_of(event, event_id, command.now());
    send_patiently(command, std::move(job));
}

}  // namespace

void send_patiently(Command& command, Job job) {
    job.exclusive = false;
    job.retries = attempts;
    Root& outbox = command.new_root(job.id);
    add_job(outbox, std::move(job));
}

void Webhooks::before_commit(Command& command) {
    for (const Id& id : command.held_roots()) {
        const Root& root = command.root(id);
        // Announcing that an announcement has failed would never end.
        const Job* own = root.jobs.find(id);
        if (own && own->handler == webhook_handler) continue;
        std::vector<EngineEvent> events = types_.empty() ? std::vector<EngineEvent>() : approval_events_of(root);
        for (EngineEvent& event : events_of(root)) events.push_back(std::move(event));
        for (const EngineEvent& event : events) {
            if (!types_.empty() && !types_.contains(event.type)) continue;
            const Id event_id = command.new_id();
            for (const std::string& name : names_) order_sending(command, name, event, event_id);
        }
    }
}

void send_event(Command& command, const Job& job) {
    const Announcement announcement{job.configuration.value_or(""), job.correlation_id, job.payload.value_or("")};
    command.call_outside(job.element_id, [&outside = command.outside(), announcement](const std::string& /*key*/) {
        outside.announce(announcement);
        return std::string();
    });
}

Time next_sending(const Job& job, Time now) {
    return now + std::clamp(2 * (now - job.create_time), shortest_pause, longest_pause);
}

}  // namespace sluice::runtime

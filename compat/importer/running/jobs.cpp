#include "compat/importer/running/jobs.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "bpmn/model/process.h"
#include "bpmn/value/json_writer.h"
#include "compat/importer/running/executions.h"
#include "compat/importer/running/variables.h"
#include "runtime/commands/imported_jobs.h"
#include "runtime/interpreter/packed_values.h"

namespace sluice::importer {
namespace {

namespace handlers = runtime::handlers;
using runtime::Execution;
using runtime::Job;
using runtime::Root;
using runtime::Subscription;

constexpr std::string_view round_end = "parallel-multi-instance-complete";
constexpr std::array handlers_of_executions{handlers::continuation, handlers::leave, handlers::call_end,
                                            handlers::worker,       handlers::timer, handlers::trigger,
                                            handlers::set_variables};
constexpr std::array other_handlers{handlers::start_timer, handlers::signal, handlers::suspend_definition,
                                    handlers::activate_definition};
constexpr std::array<std::string_view, 4> subscription_types{"message", "signal", "variable", "compensate"};

template <typename Names>
bool is_among(const Names& names, std::string_view name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

void carry_subscription(Subscription subscription, Root& root, const Surroundings& surroundings) {
    if (!is_among(subscription_types, subscription.type)) {
        surroundings.notice(fmt::format("'{}' waits for an event of the type '{}', which Sluice never delivers",
                                        subscription.activity_id, subscription.type));
    }
    if (const Execution* execution = root.executions.find(subscription.execution_id)) {
        subscription.definition_id = execution->definition_id;
    }
    // Sluice takes any configuration of a signal to mean that it stays within its instance.
    const bool is_local = subscription.configuration.value_or("").find("processInstance") != std::string::npos;
    if (subscription.type == "signal" && !is_local) subscription.configuration.reset();
    root.subscriptions.insert(std::move(subscription));
}

/// A worker's answer that Flowable had accepted and not yet applied.
void keep_worker_result(Job& job) {
    constexpr std::string_view error = "error:";
    const std::string configuration = job.configuration.value_or("");
    const Text code = configuration.starts_with(error) ? Text(configuration.substr(error.size())) : Text();
    job.payload = JsonWriter().begin_object().field("errorCode", code).end_object().take();
}

/// Flowable's first job sets all the values that wait for its execution, and leaves none for the later ones.
void keep_deferred_variables(const SourceRoot& source, const Root& root, Job& job) {
    runtime::NamedValues shared;
    runtime::NamedValues local;
    if (!has_job(root, *root.executions.find(job.execution_id), job.handler)) {
        for (const SourceVariable& variable : source.variables) {
            if (!is_deferred(variable) || variable.collector_id != job.execution_id) continue;
            (variable.meta_info == "true" ? local : shared).emplace_back(variable.name, variable.value);
        }
    }
    job.payload = fmt::format(R"({{"local":false,"variables":{},"locals":{}}})", runtime::pack_values(shared),
                              runtime::pack_values(local));
}

void aim_at_subscriber(const Root& root, Job& job) {
    const Subscription* subscription = root.subscriptions.find(job.configuration.value_or(""));
    if (!subscription) return;
    job.execution_id = subscription->execution_id;
    job.instance_id = subscription->instance_id;
    job.definition_id = subscription->definition_id;
    job.element_id = subscription->activity_id;
}

/// Older versions keep only the event's id. A cycle stays on the wall clock that Flowable had it on.
void complete_timer(Job& job, const std::string& zone) {
    const std::string original = job.configuration.value_or("");
    Json configuration = original.starts_with('{') ? parse_json(original) : Json{{"activityId", original}};
    if (job.repeat && !zone.empty()) configuration["timeZone"] = zone;
    job.configuration = to_text(configuration);
}

void give_up(Job& job, const std::string& why, const Surroundings& surroundings) {
    surroundings.notice(why + ", so it becomes a dead letter");
    job.state = runtime::JobState::Dead;
    job.retries = 0;
    job.failure = why;
}

void carry_job(const SourceRoot& source, const SourceJob& original, Root& root, const Surroundings& surroundings) {
    Job job = original;
    // A lock with no owner is the pause that a worker asked for after a failure.
    if (job.lock_owner || job.state != runtime::JobState::External) job.lock_expiry.reset();
    job.lock_owner.reset();
    if (job.correlation_id.empty()) job.correlation_id = surroundings.ids.next();
    if (original.custom_values) surroundings.notice("The custom values of a job are not carried over");

    const Execution* execution = root.executions.find(job.execution_id);
    const bool needs_execution = is_among(handlers_of_executions, job.handler);
    if (execution) job.definition_id = execution->definition_id;
    if (needs_execution && !execution) {
        give_up(job, fmt::format("A job of the type '{}' has lost its execution", job.handler), surroundings);
    } else if (!needs_execution && !is_among(other_handlers, job.handler)) {
        give_up(job, fmt::format("Sluice cannot run a job of the type '{}'", job.handler), surroundings);
    } else if (job.handler == handlers::worker && job.type != runtime::JobType::Worker) {
        keep_worker_result(job);
    } else if (job.handler == handlers::set_variables) {
        keep_deferred_variables(source, root, job);
    } else if (job.handler == handlers::signal) {
        aim_at_subscriber(root, job);
    } else if (job.handler == handlers::timer || job.handler == handlers::start_timer) {
        complete_timer(job, surroundings.zone);
    }
    root.jobs.insert(std::move(job));
}

bool polls_for_rounds(const Job& job) { return job.handler == round_end || job.handler == handlers::loop_end; }

/// Such a job has work only if the last round has ended, which two transactions may have kept from each other.
void carry_poll(Job job, Root& root) {
    const Execution* round = root.executions.find(job.execution_id);
    const Execution* loop_root = round ? root.parent_of(*round) : nullptr;
    if (!loop_root || !loop_root->loop_root || has_job(root, *loop_root, handlers::loop_end)) return;
    if (!running_rounds(root, *loop_root).empty()) return;
    job.handler = handlers::loop_end;
    job.execution_id = loop_root->id;
    job.lock_owner.reset();
    job.lock_expiry.reset();
    root.jobs.insert(std::move(job));
}

}  // namespace

void carry_jobs(const SourceRoot& source, Root& root, const Surroundings& surroundings) {
    for (const Subscription& subscription : source.subscriptions) carry_subscription(subscription, root, surroundings);
    for (const SourceJob& job : source.jobs) {
        if (!polls_for_rounds(job)) carry_job(source, job, root, surroundings);
    }
    for (const SourceJob& job : source.jobs) {
        if (polls_for_rounds(job)) carry_poll(job, root);
    }
}

}  // namespace sluice::importer

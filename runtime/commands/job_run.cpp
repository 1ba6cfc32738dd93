#include "runtime/commands/job_run.h"

#include <nlohmann/json.hpp>

#include "bpmn/schedule/schedule.h"
#include "bpmn/value/text.h"
#include "runtime/approvals/clocks.h"
#include "runtime/approvals/endings.h"
#include "runtime/approvals/handover.h"
#include "runtime/approvals/joins.h"
#include "runtime/approvals/sla.h"
#include "runtime/behaviours/chains.h"
#include "runtime/behaviours/events.h"
#include "runtime/behaviours/loops.h"
#include "runtime/behaviours/signals.h"
#include "runtime/behaviours/step_policies.h"
#include "runtime/behaviours/timers.h"
#include "runtime/behaviours/worker_task.h"
#include "runtime/commands/bulk_repairs.h"
#include "runtime/commands/definitions.h"
#include "runtime/commands/imported_jobs.h"
#include "runtime/commands/instances.h"
#include "runtime/commands/jobs.h"
#include "runtime/commands/migrations.h"
#include "runtime/commands/variables.h"
#include "runtime/delegates/failure.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/flow.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/log.h"
#include "runtime/notices/notices.h"
#include "runtime/webhooks/webhooks.h"

namespace sluice::runtime {
namespace {

constexpr std::chrono::seconds retry_pause{10};

void fire_timer(Run& run, const Job& job, const Execution& execution) {
    const Value end_date = evaluate(run, execution.node->as<bpmn::Event>().timer.end_date, execution);
    if (renew_timer(run.command, run.root, job, end_date)) fire_event(run, execution);
}

void fire_start_timer(Run& run, const Job& job) {
    const Node* event = run.command.model(run.root, job.definition_id)
                            .find(parse_json(job.configuration.value_or("")).value("activityId", ""));
    const DefinitionPtr definition = run.command.catalogue().by_id(job.definition_id);
    const bool in_time =
        renew_timer(run.command, run.root, job, evaluate_alone(event->as<bpmn::Event>().timer.end_date));
    if (in_time && definition && !definition->suspended) start_in(run.command, *definition, event, {});
}

void perform(Run& run, const Job& job) {
    const Execution* execution = run.root.executions.find(job.execution_id);
    run.root.jobs.remove(job);
    if (job.handler == handlers::continuation) {
        resume(run, *execution);
    } else if (job.handler == handlers::leave) {
        leave_in_job(run, *execution, job);
    } else if (job.handler == handlers::call_end) {
        return_from_call(run, *execution);
    } else if (job.handler == handlers::trigger) {
        deliver_trigger(run, *execution);
    } else if (job.handler == handlers::worker) {
        apply_postponed_result(run, *execution, job);
    } else if (job.handler == handlers::loop_end) {
        end_loop(run, *execution);
    } else if (job.handler == handlers::timer) {
        fire_timer(run, job, *execution);
    } else if (job.handler == handlers::start_timer) {
        fire_start_timer(run, job);
    } else if (job.handler == handlers::signal) {
        receive_signal(run, job);
    } else if (job.handler == handlers::set_variables) {
        write_deferred_variables(run, *execution, job);
    } else if (job.handler == handlers::migration) {
        run_batch_part(run, job);
    } else if (job.handler == handlers::batch_status) {
        review_batch(run, job);
    } else if (job.handler == bulk_repair_handler) {
        continue_bulk_repair(run.command, job);
    } else if (job.handler == handlers::cancel_work) {
        cancel_work(run.command, job);
    } else if (job.handler == handlers::sla_level) {
        reach_level(run, *execution, job);
    } else if (job.handler == handlers::join_timeout) {
        time_out(run, *execution, job);
    } else if (job.handler == handlers::lapse) {
        lapse(run, job);
    } else if (job.handler == end_callback_handler) {
        send_end_callback(run.command, job);
    } else if (job.handler == handlers::step_deadline || job.handler == handlers::step_silence) {
        expire_attempt(run, *execution, job);
    } else if (job.handler == webhook_handler) {
        send_event(run.command, job);
    } else if (is_notice_job(job)) {
        run_notice_job(run.command, job);
    } else if (job.handler == handlers::suspend_definition || job.handler == handlers::activate_definition) {
        switch_definition_on_time(run.command, job);
    } else {
        throw FinalFailure(fmt::format("Sluice has no handler for jobs of type '{}'", job.handler));
    }
    run.drain();
}

/// The member of a payload that holds the answers which came while the job's instance was suspended.
constexpr const char* kept_answers = "answers";

Json payload_of(const Job& job) { return job.payload ? parse_json(*job.payload) : Json::object(); }

void keep_answers(Command& command, Root& root, const Job& job) {
    Json payload = payload_of(job);
    for (const auto& [name, answer] : command.answers()) {
        if (!answer.failed) payload[kept_answers][name] = answer.text;
    }
    if (payload.contains(kept_answers)) root.jobs.edit(job).payload = to_text(payload);
}

void restore_answers(Command& command, const Job& job) {
    if (!job.payload) return;
    const Json payload = payload_of(job);
    if (!payload.contains(kept_answers)) return;
    for (const auto& [name, text] : payload[kept_answers].items())
        command.answers().try_emplace(name, Answer{false, text, command.now()});
}

/// The next attempt asks again, since it may have been an answer that made this one fail.
void forget_answers(Job& job) {
    Json payload = payload_of(job);
    if (payload.is_object() && payload.erase(kept_answers) > 0) job.payload = to_text(payload);
}

/// The lease that keeps other nodes' exclusive jobs out of an instance while one of them calls the outside. It is
/// alive for as long as its owner holds the lease on such a job. Within a node, the executor's lanes do this.
void require_lane(Command& command, const Execution& instance) {
    Engine& engine = command.engine();
    if (instance.lock_owner && instance.lock_owner != engine.node() &&
        store::Leases(engine.database(), engine.node())
            .works_on(*instance.lock_owner, instance.id, engine.clock().now())) {
        throw Postponed("Another node is running an exclusive job of the instance");
    }
}

void take_lane(Engine& engine, const LeasedJob& job) {
    engine.run({}, [&](Command& command) {
        Root& root = command.root(job.root_id);
        const Execution* instance = root.executions.find(job.lane);
        if (!instance || instance->lock_owner == engine.node()) return;
        require_lane(command, *instance);
        root.executions.edit(*instance).lock_owner = engine.node();
        root.executions.edit(*instance).lock_time = command.now();
    });
}

void release_lane(Root& root, const Id& lane) {
    const Execution* instance = root.executions.find(lane);
    if (!instance || !instance->lock_owner) return;
    root.executions.edit(*instance).lock_owner.reset();
    root.executions.edit(*instance).lock_time.reset();
}

/// A timer counts from when it was due, so that its cycle keeps its rhythm.
bpmn::RetryCycle next_attempt(Run& run, const Job& job, const Execution* execution) {
    const Time now = run.command.now();
    if (job.handler == webhook_handler || job.handler == end_callback_handler || is_notice_job(job))
        return {job.retries, next_sending(job, now)};
    if (job.handler == handlers::continuation && execution && execution->node->retry_cycle) {
        try {
            bpmn::RetryCycle cycle =
                bpmn::retry_cycle(evaluate_text(run, execution->node->retry_cycle, *execution).value_or(""), now);
            if (job.failure) cycle.attempts = job.retries;
            return cycle;
        } catch (const Error& error) {
            log::warn("The retry cycle of '{}' is ignored: {}", job.element_id, error.what());
        }
    }
    return {job.retries, (job.type == JobType::Timer ? job.due_date.value_or(now) : now) + retry_pause};
}

void record_failure(Engine& engine, const Id& id, const Id& lane, const Error& error, bool leased) {
    engine.run({.leased_job = leased ? id : Id()}, [&](Command& command) {
        const Found<Job> found = command.job(id);
        if (found.row.state == JobState::Dead) return;
        Run run(command, found);
        release_lane(run.root, lane);
        if (found.row.handler == handlers::migration) return fail_batch_part(run, found.row, error.what());
        const Execution* execution = run.root.executions.find(found.row.execution_id);
        if (execution && found.row.handler != handlers::set_variables) run.edit(*execution).active = false;

        const bpmn::RetryCycle next = next_attempt(run, found.row, execution);
        const bool dead = next.attempts <= 1 || dynamic_cast<const FinalFailure*>(&error);
        Job& job = run.root.jobs.edit(found.row);
        job.failure = printable(error.what());
        const auto* thrown = dynamic_cast<const JavaFailure*>(&error);
        job.failure_details = thrown ? Text(printable(thrown->stack_trace)) : Text();
        job.retries = dead ? 0 : next.attempts - 1;
        job.state = dead ? JobState::Dead : waiting_state(run.root, job, JobState::Timer);
        job.due_date = next.next;
        forget_answers(job);
        if (dead) handle_failure(run, job);
    });
    log::warn("The job {} failed: {}", id, abbreviate(error.what(), 500));
}

}  // namespace

void run_leased_job(Engine& engine, const LeasedJob& job,
                    const std::function<void(const std::function<void()>&)>& around_call) {
    bool has_lane = job.lane.empty();
    const auto with_lane = [&](const std::function<void()>& call) {
        if (!std::exchange(has_lane, true)) take_lane(engine, job);
        around_call(call);
    };
    const auto attempt = [&](Command& command) {
        Root& root = command.root(job.root_id);
        const Job* row = root.jobs.find(job.id);
        if (!row || row->state == JobState::Dead) return;
        // The job may have failed, or been given a later time, since it was leased.
        if (row->state == JobState::Timer && row->due_date > command.now()) throw Postponed("The job is not due");
        if (const Execution* instance = root.executions.find(job.lane)) require_lane(command, *instance);
        release_lane(root, job.lane);
        if (row->state == JobState::Suspended) return keep_answers(command, root, *row);
        command.expect_root(job.root_id);
        Run run(command, command.job(job.id));
        restore_answers(command, *row);
        perform(run, *row);
    };
    try {
        engine.run({.leased_job = job.id, .around_call = with_lane}, attempt);
    } catch (const Error& error) {
        if (error.fault() == Fault::Unavailable) throw;
        record_failure(engine, job.id, job.lane, error, true);
    } catch (const std::exception& error) {
        record_failure(engine, job.id, job.lane, Error(Fault::Execution, error.what()), true);
    }
}

void run_job_now(Engine& engine, Caller caller, const Id& id) {
    bool found_job = false;
    try {
        engine.run(std::move(caller), [&](Command& command) {
            found_job = false;
            const Found<Job> found = command.job(id);
            require_state(found.row, JobState::Ready);
            found_job = true;
            Run run(command, found);
            restore_answers(command, found.row);
            perform(run, found.row);
        });
    } catch (const Error& error) {
        if (found_job && error.fault() != Fault::Unavailable) record_failure(engine, id, {}, error, false);
        throw;
    }
}

}  // namespace sluice::runtime

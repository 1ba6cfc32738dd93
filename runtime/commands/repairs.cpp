#include "runtime/commands/repairs.h"

#include "bpmn/value/text.h"
#include "runtime/behaviours/chains.h"
#include "runtime/commands/jobs.h"
#include "runtime/commands/moves.h"
#include "runtime/commands/steps.h"
#include "runtime/interpreter/flow.h"
#include "runtime/interpreter/tokens.h"
#include "runtime/rewind/drawn.h"

namespace sluice::runtime {
namespace {

void pass(Run& run, const Execution* at, const Job& job) {
    if (!at || !at->node || job.handler == handlers::set_variables || run.root.tasks.first_of(at->id)) {
        fail(Fault::Conflict, "The job '{}' is no step's own work, so it cannot be passed. Retry or delete it.",
             job.id);
    }
    const Execution& token = *at;
    require_active(token, "force a node to pass");
    const Node& node = *token.node;
    if (node.is_join() || node.kind == Kind::ExclusiveGateway || node.kind == Kind::BoundaryEvent) {
        fail(Fault::Conflict, "'{}' decides where tokens go, so it cannot be passed. Retry it or rewind.", node.id);
    }
    run.root.jobs.remove(job);
    close_attempt(run, token);
    if (node.chain && &node != node.chain->last && &node != node.chain->wrapper) {
        close_visit(run, token, Ending::cancellation("forced to pass"));
        arrive(run, token, *node.chain->last, {token.visit.number});
    }
    run.edit(token).active = true;
    if (!token.visit.start) show_visit(run, token);
    close_visit(run, token, {false, "forced to pass"});
    complete(run, token);
}

/// Writes one entry for each job. The agenda runs once, after all of them have been mended.
void mend(Run& run, const Repairer& by, const std::vector<const Job*>& jobs, const Repair& request) {
    std::vector<RepairRecord> records;
    records.reserve(jobs.size());
    for (const Job* job : jobs) {
        if (job->gone) continue;
        RepairRecord& record = records.emplace_back(run, by, *job);
        if (request.action == repairs::force_pass && records.size() == 1) record.watch_tokens();
        const Execution* token = run.root.executions.find(job->execution_id);
        if (!token && !request.variables.empty())
            fail(Fault::Conflict, "The job '{}' belongs to no instance, so it has no variables", job->id);
        if (token) record.set_variables(*token, request.variables);
        request.action == repairs::retry ? revive(run, *job) : pass(run, token, *job);
    }
    run.drain();
    for (RepairRecord& record : records) record.write(request.action);
}

/// The jobs of a node that are dead letters or await a retry.
std::vector<const Job*> failed_jobs(const Root& root, const Execution& instance, const std::string& node_id) {
    std::vector<const Job*> jobs;
    for (const Execution* token : tokens_at(root, instance, node_id)) {
        const auto failed = [](const Job& job) { return job.failure && job.state != JobState::Ready; };
        if (const Job* job = root.jobs.first_where(token->id, failed)) jobs.push_back(job);
    }
    if (jobs.empty() && node_id.empty()) fail(Fault::Conflict, "Nothing has failed in the instance '{}'", instance.id);
    if (jobs.empty()) fail(Fault::Conflict, "The node '{}' has not failed in the instance '{}'", node_id, instance.id);
    return jobs;
}

}  // namespace

void repair_in(Command& command, const Repairer& by, const RepairSubject& subject, const Repair& request) {
    if (!subject.job_id.empty()) {
        const Found<Job> found = command.job(subject.job_id);
        require_state(found.row, JobState::Dead);
        Run run(command, found);
        return mend(run, by, {&found.row}, request);
    }
    const Found<Execution> found = command.instance(subject.instance_id);
    Run run(command, found);
    if (request.action == repairs::rewind) {
        rewind_in(run, by, found.row, {request.node_id, request.all_branches, false, request.variables});
    } else {
        mend(run, by, failed_jobs(run.root, found.row, request.node_id), request);
    }
}

void repair(Engine& engine, const Repairer& by, const RepairSubject& subject, const Repair& request) {
    engine.run(by.caller, [&](Command& command) { repair_in(command, by, subject, request); });
}

void revive_jobs(Engine& engine, const Repairer& by, const std::vector<Id>& ids) {
    engine.run(by.caller, [&](Command& command) {
        const std::vector<Found<Job>> jobs = command.jobs(ids);
        for (const Found<Job>& found : jobs) require_state(found.row, JobState::Dead);
        for (const Found<Job>& found : jobs) {
            Run run(command, found);
            if (found.row.state == JobState::Dead) mend(run, by, {&found.row}, {std::string(repairs::retry)});
        }
    });
}

void edit_variables(Engine& engine, const Repairer& by, const Id& instance_id, const VariableEdit& edit) {
    engine.run(by.caller, [&](Command& command) {
        const Found<Execution> found = command.instance(instance_id);
        Run run(command, found);
        const Execution* holder = edit.execution_id.empty() ? &found.row : run.root.executions.find(edit.execution_id);
        if (!holder || holder->instance_id != instance_id)
            fail(Fault::NotFound, "The instance '{}' has no execution {}", instance_id, quote(edit.execution_id));
        RepairRecord record(run, by, found.row, holder->node ? drawn_id(*holder->node) : "");
        for (const std::string& name : edit.removals) record.remove_variable(*holder, name);
        record.set_variables(*holder, edit.values, Reach::Local);
        run.drain();
        if (record.has_changes()) record.write(repairs::edit_variables);
    });
}

}  // namespace sluice::runtime

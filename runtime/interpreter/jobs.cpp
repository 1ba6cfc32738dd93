#include "runtime/interpreter/jobs.h"

#include "runtime/interpreter/evaluate.h"

namespace sluice::runtime {

Job new_job(Command& command, std::string_view handler) {
    Job job;
    job.id = command.new_id();
    job.correlation_id = command.new_id();
    job.handler = handler;
    job.create_time = command.now();
    return job;
}

Job new_job(Run& run, const Execution& execution, std::string_view handler, const Node* about) {
    const Node& node = about ? *about : *execution.node;
    Job job = new_job(run.command, handler);
    job.execution_id = execution.id;
    job.instance_id = execution.instance_id;
    job.definition_id = execution.definition_id;
    job.tenant = execution.tenant;
    job.element_id = node.id;
    job.element_name = node.name;
    job.exclusive = node.exclusive;
    job.category = evaluate_text(run, node.job_category, execution);
    return job;
}

Job successor_of(Command& command, const Job& job, Time due) {
    Job next = job;
    static_cast<Row&>(next) = {command.new_id()};
    next.correlation_id = command.new_id();
    next.create_time = command.now();
    next.due_date = due;
    next.retries = default_attempts;
    next.failure.reset();
    return next;
}

void add_job(Root& root, Job job) {
    job.state = waiting_state(root, job, home_of(job));
    root.jobs.insert(std::move(job));
}

JobState home_of(const Job& job) {
    if (job.type == JobType::Worker) return JobState::External;
    return job.type == JobType::Timer ? JobState::Timer : JobState::Ready;
}

JobState waiting_state(const Root& root, const Job& job, JobState otherwise) {
    const Execution* execution = root.executions.find(job.execution_id);
    return execution && execution->suspended ? JobState::Suspended : otherwise;
}

void schedule_continuation(Run& run, const Execution& token) {
    add_job(run.root, new_job(run, token, handlers::continuation));
}

}  // namespace sluice::runtime

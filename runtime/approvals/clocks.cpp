#include "runtime/approvals/clocks.h"

#include <nlohmann/json.hpp>

#include "bpmn/model/approval.h"
#include "bpmn/value/text.h"
#include "runtime/approvals/notebook.h"
#include "runtime/approvals/settings.h"
#include "runtime/engine/engine.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/interpreter/tasks.h"

namespace sluice::runtime {

const bpmn::Calendar& calendar_of(const Run& run, const Node& node) {
    static const bpmn::Calendar always;
    if (!node.rules || node.rules->calendar.empty()) return always;
    const auto& calendars = run.command.engine().approvals->calendars;
    const auto found = calendars.find(node.rules->calendar);
    if (found == calendars.end()) {
        fail(Fault::Invalid,
             "'{}' counts by the calendar {}, which is not in the file that the setting calendars names", node.id,
             quote(node.rules->calendar));
    }
    return found->second;
}

void set_clock(Run& run, const Execution& execution, const Node& node, std::string_view handler, Time due,
               std::string configuration) {
    Job job = new_job(run, execution, handler, &node);
    job.type = JobType::Timer;
    job.due_date = due;
    job.configuration = std::move(configuration);
    add_job(run.root, std::move(job));
}

void stop_clocks(Run& run, const Execution& execution, std::string_view handler, const Node* node) {
    for (const Job* job : run.root.jobs.of(execution.id)) {
        if (job->handler == handler && (!node || job->element_id == node->id)) run.root.jobs.remove(*job);
    }
}

void make_up_for_pause(Run& run, const Execution& instance, Time since) {
    const auto postponed = [&](const Node& node, Time due, Time begun) {
        const bpmn::Calendar& calendar = calendar_of(run, node);
        return due <= since ? due : calendar.after(run.command.now(), calendar.between(std::max(since, begun), due));
    };
    for (const Execution* execution : run.root.subtree(instance)) {
        for (const Job* job : run.root.jobs.of(execution->id)) {
            const bool counts = job->handler == handlers::sla_level || job->handler == handlers::join_timeout;
            const Node* node = instance.process->find(job->element_id);
            if (!counts || !node || !job->due_date || noted(job->configuration, "fixed") == true) continue;
            run.root.jobs.edit(*job).due_date = postponed(*node, *job->due_date, job->create_time);
        }
        for (const Task* task : run.root.tasks.of(execution->id)) {
            if (!task->due_date || noted(task->approval, "timed") != true) continue;
            edit_task(run, *task).due_date = postponed(*execution->node, *task->due_date, task->create_time);
        }
    }
}

}  // namespace sluice::runtime

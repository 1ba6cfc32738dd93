#include "runtime/behaviours/timers.h"

#include "bpmn/schedule/schedule.h"
#include "bpmn/value/json_writer.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/jobs.h"

namespace sluice::runtime {

void set_timer(Root& root, Job job, const Node& event, const Value& value) {
    const auto& details = event.as<bpmn::Event>();
    const Time now = job.create_time;
    if (details.timer.form == bpmn::Timer::Form::Cycle && value.type() == Type::String) {
        std::optional<bpmn::Firing> first = bpmn::first_firing(value.text(), now);
        if (!first) return;
        job.due_date = first->due;
        const bool repeats = event.kind == Kind::StartEvent || !details.interrupting;
        if (repeats) job.repeat = std::move(first->repeat);
    } else {
        job.due_date = to_time(value, now, fmt::format("the timer '{}'", event.id));
    }
    job.type = JobType::Timer;
    job.exclusive = true;
    job.configuration = JsonWriter().begin_object().field("activityId", event.id).end_object().take();
    add_job(root, std::move(job));
}

bool renew_timer(Command& command, Root& root, const Job& job, const Value& end_date) {
    const Time now = command.now();
    const Time due = job.due_date.value_or(now);
    const Time end = end_date.is_null() ? Time::max() : to_time(end_date, now, "a timer's endDate");
    const std::optional<bpmn::Firing> firing = job.repeat ? bpmn::next_firing({due, *job.repeat}, now) : std::nullopt;
    if (firing && firing->due <= end) {
        Job next = successor_of(command, job, firing->due);
        next.repeat = firing->repeat;
        add_job(root, std::move(next));
    }
    return due <= end;
}

}  // namespace sluice::runtime

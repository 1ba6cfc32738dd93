#include "runtime/behaviours/timers.h"

#include <nlohmann/json.hpp>

#include "bpmn/schedule/schedule.h"
#include "bpmn/value/json_writer.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/jobs.h"

namespace sluice::runtime {
namespace {

constexpr const char* zone_field = "timeZone";

bpmn::Zone zone_of(const Job& job) {
    return bpmn::Zone::named(parse_json(job.configuration.value_or("{}")).value(zone_field, ""));
}

}  // namespace

void set_timer(Root& root, Job job, const Node& event, const Value& value, const Value& zone) {
    const auto& details = event.as<bpmn::Event>();
    const Time now = job.create_time;
    const std::string zone_name = zone.to_string();
    const bpmn::Zone clock = bpmn::Zone::named(zone_name);
    if (details.timer.form == bpmn::Timer::Form::Cycle && value.type() == Type::String) {
        std::optional<bpmn::Firing> first = bpmn::first_firing(value.text(), now, clock);
        if (!first) return;
        job.due_date = first->due;
        const bool repeats = event.kind == Kind::StartEvent || !details.interrupting;
        if (repeats) job.repeat = std::move(first->repeat);
    } else {
        job.due_date = to_time(value, now, fmt::format("the timer '{}'", event.id), clock);
    }
    job.type = JobType::Timer;
    job.exclusive = true;
    JsonWriter configuration;
    configuration.begin_object().field("activityId", event.id);
    if (!zone_name.empty()) configuration.field(zone_field, zone_name);
    job.configuration = configuration.end_object().take();
    add_job(root, std::move(job));
}

bool renew_timer(Command& command, Root& root, const Job& job, const Value& end_date) {
    const Time now = command.now();
    const bpmn::Zone zone = zone_of(job);
    const Time due = job.due_date.value_or(now);
    const Time end = end_date.is_null() ? Time::max() : to_time(end_date, now, "a timer's endDate", zone);
    const std::optional<bpmn::Firing> firing =
        job.repeat ? bpmn::next_firing({due, *job.repeat}, now, zone) : std::nullopt;
    if (firing && firing->due <= end) {
        Job next = successor_of(command, job, firing->due);
        next.repeat = firing->repeat;
        add_job(root, std::move(next));
    }
    return due <= end;
}

}  // namespace sluice::runtime

#include <algorithm>
#include <vector>

#include "api/confinement.h"
#include "api/v1/monitoring/endpoints.h"
#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"
#include "runtime/store/monitoring/backlog.h"

namespace sluice::api {
namespace {

namespace store = runtime::store;
using namespace std::chrono_literals;

struct Point {
    std::int64_t started = 0, ended = 0, jobs = 0, dead_letters = 0;
};

/// Points at equal steps. The last one holds the present.
class Series {
public:
    Series(Time now, Duration length, Duration step)
        : step_(step), first_(now - now.time_since_epoch() % step - length + step), points_(length / step) {}

    [[nodiscard]] Time first() const { return first_; }

    /// Null outside the series.
    Point* at(Time time) {
        const auto index = static_cast<std::size_t>((time - first_) / step_);
        return time < first_ || index >= points_.size() ? nullptr : &points_[index];
    }

    void write(JsonWriter& out) const {
        out.field("stepSeconds", step_ / 1s).key("points").begin_array();
        Time time = first_;
        for (const Point& point : points_) {
            out.begin_object().field("time", time).field("started", point.started).field("ended", point.ended);
            out.field("jobs", point.jobs).field("deadLetters", point.dead_letters).end_object();
            time += step_;
        }
        out.end_array();
    }

private:
    Duration step_;
    Time first_;
    std::vector<Point> points_;
};

Series series_for(const std::string& period, Time now) {
    if (period == "hour") return {now, store::turnover_by_minute, 1min};
    if (period == "day") return {now, 24h, 1h};
    if (period == "week") return {now, store::turnover_by_hour, 4h};
    fail(Fault::Invalid, "Expected hour, day or week for 'period', found {}", quote(period));
}

void add_turnover(Series& series, const runtime::Survey& survey, const Text& tenant) {
    for (const runtime::Slice& slice : survey.slices) {
        for (const store::Turnover& turnover : slice.counts->turnover) {
            Point* point = series.at(turnover.time);
            if (!point || (tenant && tenant != turnover.tenant)) continue;
            point->started += turnover.started;
            point->ended += turnover.ended;
        }
    }
}

void add_peaks(Series& series, const std::vector<store::Backlog>& backlog) {
    for (const store::Backlog& sample : backlog) {
        Point* point = series.at(sample.time);
        if (!point) continue;
        point->jobs = std::max(point->jobs, sample.jobs);
        point->dead_letters = std::max(point->dead_letters, sample.dead_letters);
    }
}

Response show_load(const Call& call, runtime::Census& census) {
    const Time now = call.engine.clock().now();
    Series series = series_for(call.parameter("period").value_or("hour"), now);
    const runtime::Survey survey = census.survey();
    add_turnover(series, survey, call.tenant);
    const std::vector<store::Backlog> backlog = store::backlog_since(call.database(), series.first(), now, call.tenant);
    add_peaks(series, backlog);

    JsonWriter out;
    out.begin_object().field("complete", survey.complete);
    series.write(out.field("jobs", backlog.back().jobs).field("deadLetters", backlog.back().dead_letters));
    return Response::json(out.end_object().take());
}

}  // namespace

void add_load(Router& router, runtime::Census& census) {
    router.add("GET load", [&census](const Call& call) { return show_load(call, census); });
    router.confine(confines_itself, {"load"});
}

}  // namespace sluice::api

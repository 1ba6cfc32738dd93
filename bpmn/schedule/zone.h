#pragma once

#include <memory>
#include <string_view>

#include "bpmn/value/time.h"

namespace cctz {
class time_zone;
}

namespace sluice::bpmn {

/// A time zone, by default UTC. A wall-clock time is held as the moment at which clocks in UTC show it.
class Zone {
public:
    /// A zone of the system's database, such as `Asia/Shanghai`, or an offset, such as `+08:00`. No name is UTC.
    /// Throws Fault::Execution for any other name.
    static Zone named(std::string_view name);

    [[nodiscard]] Duration offset_at(Time time) const;
    [[nodiscard]] Time to_wall(Time time) const { return time + offset_at(time); }
    /// A time that the clocks skip is late by the length of the gap. One that they show twice is the earlier.
    [[nodiscard]] Time from_wall(Time wall) const;

private:
    std::shared_ptr<const cctz::time_zone> rules_;
};

}  // namespace sluice::bpmn

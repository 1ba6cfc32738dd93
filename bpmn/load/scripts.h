#pragma once

#include "bpmn/load/nodes.h"

namespace sluice::bpmn {

void read_script_task(const Element& element, Draft& draft, Problems& problems);

/// Whether the listener's element holds a script, or names one of Flowable's classes that run a script. If so, sets
/// the listener's `script`, or its `unsupported` for a language that Sluice cannot run.
bool read_script_listener(const Element& element, Listener& listener);

/// Whether a condition's `language` names anything but JUEL. A URI does not count: modelers fill one in whatever the
/// text is.
[[nodiscard]] bool is_script_condition(const Element& condition);

/// The condition of a flow or an event; none for a null or blank element. One in a language that Sluice cannot run
/// fails when it is evaluated.
[[nodiscard]] Expression read_condition(const Element* condition, Problems& problems);

}  // namespace sluice::bpmn

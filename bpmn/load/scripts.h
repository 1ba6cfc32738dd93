#pragma once

#include "bpmn/load/nodes.h"

namespace sluice::bpmn {

void read_script_task(const Element& element, Draft& draft, Problems& problems);

/// Whether the listener's element holds a script, or names one of Flowable's classes that run a script. If so, sets
/// the listener's `script`, or its `unsupported` for a language that Sluice cannot run.
bool read_script_listener(const Element& element, Listener& listener);

}  // namespace sluice::bpmn

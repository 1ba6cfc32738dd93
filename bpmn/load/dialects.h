#pragma once

#include "bpmn/load/xml.h"
#include "bpmn/model/process.h"

namespace sluice::bpmn {

/// Camunda 7 and Zeebe have extensions that change what a step does. A node that uses one which Sluice does not run
/// gets a start listener that fails and names it, so that the step never passes as if it had been run in full.
void fail_steps_in_other_dialects(const Element& element, Process& process);

}  // namespace sluice::bpmn

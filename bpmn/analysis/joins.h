#pragma once

#include <deque>

#include "bpmn/model/approval.h"

namespace sluice::bpmn {

/// Finds each join's fork and what lies between the two, and sorts inner joins before outer ones. A join whose paths
/// have no node in common keeps a null fork.
void trace_joins(const Process& process, std::deque<Join>& joins);

}  // namespace sluice::bpmn

#pragma once

#include "runtime/store/lists/list.h"

/// History lists show what is still open as well as what has closed.
namespace sluice::runtime::store {

const List<PastInstance>& past_instances();
const List<PastTask>& past_tasks();
const List<Activity>& activities();
const List<Variable>& past_variables();

}  // namespace sluice::runtime::store

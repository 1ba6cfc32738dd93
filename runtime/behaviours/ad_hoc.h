#pragma once

#include "runtime/interpreter/run.h"

/// Ad-hoc sub-processes. Nothing in one starts by itself.
namespace sluice::runtime {

[[nodiscard]] bool is_ad_hoc(const Execution& scope);

/// Starts one of its activities that no flow leads to. Throws Fault::Conflict if its ordering forbids that now.
void start_ad_hoc_activity(Run& run, const Execution& scope, const Node& activity);

/// For when one of its tokens has ended: it completes if its condition holds.
void review_ad_hoc(Run& run, const Execution& scope);

/// Completes it on request. Throws Fault::Conflict while an activity is running.
void complete_ad_hoc(Run& run, const Execution& scope);

}  // namespace sluice::runtime

#pragma once

#include "bpmn/script/script.h"

namespace sluice::bpmn {

/// `Script::run` for JavaScript. Each run has an interpreter of its own, so nothing is left for the next.
Script::Outcome run_javascript(const Script& script, Names& names, const ScriptLimits& limits);

}  // namespace sluice::bpmn

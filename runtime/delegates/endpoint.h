#pragma once

#include "bpmn/value/json_writer.h"
#include "runtime/delegates/bindings.h"
#include "runtime/interpreter/objects.h"

namespace sluice::runtime {

/// Posts a call to the HTTP endpoint that a class or bean is bound to, does what the answer says, and returns its
/// `result`. `call` is an open JSON object. Throws a BpmnError that the answer names.
Value call_endpoint(Objects& objects, Holder holder, const Binding& binding, const std::string& name, JsonWriter call);

}  // namespace sluice::runtime

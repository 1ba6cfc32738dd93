#pragma once

#include "bpmn/value/json_writer.h"
#include "runtime/interpreter/objects.h"

namespace sluice::runtime {

/// Whether the callee is given the holder, and so may read its variables.
enum class Sharing { Nothing, Variables };

/// Has the Java bridge carry out an order, serves what it asks meanwhile, and returns its last message. `order` is an
/// open JSON object. `callee` names the call. Throws a BpmnError or JavaFailure that the callee threw.
Json call_java(Objects& objects, Holder holder, std::string_view callee, JsonWriter order, Sharing sharing);

}  // namespace sluice::runtime

#pragma once

#include "bpmn/value/json_writer.h"
#include "runtime/interpreter/objects.h"

/// Values in the Java bridge's messages: each is a pair of its type and its content.
namespace sluice::runtime::wire {

/// `objects` knows the executions, tasks and beans among the values. Any other object of the engine throws.
void write(JsonWriter& out, const Value& value, const Objects* objects = nullptr);
void write(JsonWriter& out, Holder holder);
/// An object with a member for each.
void write(JsonWriter& out, const NamedValues& values);

/// An execution or a task is null.
[[nodiscard]] Value read(const Json& pair);
[[nodiscard]] std::vector<Value> read_all(const Json& pairs);
/// The members of the object `name`, if the message has it.
[[nodiscard]] NamedValues read_named(const Json& message, const char* name);
/// Empty if the message has no such member, or it is null.
[[nodiscard]] Text text(const Json& message, const char* name);

/// If the value stands for an object that the bridge could not serialize and has only lent, that object's class.
[[nodiscard]] Text lent_class(const Value& value);

}  // namespace sluice::runtime::wire

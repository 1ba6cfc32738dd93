#pragma once

#include "runtime/delegates/bindings.h"
#include "runtime/interpreter/objects.h"

/// The classes and delegate expressions of service tasks and listeners.
namespace sluice::runtime {

/// Calls a listener's. `occurrence` counts the listeners before it that have the same event and name the same code.
void notify_delegate(Objects& objects, Holder holder, const bpmn::Delegate& delegate, int occurrence);

/// Does a service task's work, or offers it to the workers of the topic that it is bound to.
void enter_delegate_task(Run& run, const Execution& token);
/// For a triggerable task whose trigger has come.
void trigger_delegate_task(Run& run, const Execution& token);

/// The topic that the bean is bound to which the expression begins with; null if there is none.
[[nodiscard]] const std::string* topic_of(Engine& engine, const bpmn::Expression& expression);

/// The class, or else the expression, as written.
[[nodiscard]] inline const std::string& source_of(const bpmn::Delegate& delegate) {
    return delegate.class_name.empty() ? delegate.expression.source() : delegate.class_name;
}

}  // namespace sluice::runtime

#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "runtime/delegates/bindings.h"
#include "runtime/interpreter/objects.h"

/// The application's beans, serialized values and scripts, as expressions meet them.
namespace sluice::runtime {

/// The binding of whatever the Java bridge runs.
inline const Binding to_java;

/// Null if nothing runs it. The bridge's are only those that it says it has.
[[nodiscard]] const Binding* binding_of_bean(Engine& engine, std::string_view name);
/// What to do about a bean that nothing runs.
[[nodiscard]] std::string advice_on_bean(Engine& engine, std::string_view name);
/// Throws Postponed if it is only for the bridge's absence that a name cannot be known to be a bean.
void require_bean_names(Engine& engine);

/// Empty if no bean has the name. `objects` keeps it alive.
[[nodiscard]] std::optional<Value> find_bean(Objects& objects, Holder holder, std::string_view name);
/// Empty unless the value is a bean.
[[nodiscard]] std::string_view bean_name(const Value& value);

/// As in bpmn::Names.
[[nodiscard]] bpmn::Foreign* open_foreign(Objects& objects, Holder holder, const Value& value);
[[nodiscard]] Value flatten(Objects& objects, Holder holder, const Value& value);

/// Null unless the value is a serialized collection or array, and there is a bridge to open it.
[[nodiscard]] std::shared_ptr<const std::vector<Value>> elements_of(Run& run, Holder holder, const Value& value);

/// Does what a binding to `nothing`, `log` or an expression does, and returns the result. Throws for a topic.
Value run_built_in(Objects& objects, Holder holder, const Binding& binding, std::string_view what);

}  // namespace sluice::runtime

#pragma once

#include "bpmn/schedule/zone.h"
#include "runtime/interpreter/variables.h"

/// A model's expressions, evaluated where a token or a task stands.
namespace sluice::runtime {

/// Null if there is no expression.
Value evaluate(Run& run, const bpmn::Expression& expression, Holder holder);
/// As `evaluate`, but a serialized result is opened as far as it can be: see bpmn::Names::flatten.
Value evaluate_flat(Run& run, const bpmn::Expression& expression, Holder holder);
/// The result, or the name of the bean that it is.
std::pair<Value, std::string> evaluate_to_bean(Run& run, const bpmn::Expression& expression, Holder holder);
/// For an expression that stands in for a bean, and so must not reach that bean again.
Value evaluate_without_beans(Run& run, const bpmn::Expression& expression, Holder holder, std::string_view event);
/// Empty if the result is null.
Text evaluate_text(Run& run, const bpmn::Expression& expression, Holder holder);
/// As `evaluate_text`, but a label whose expression fails is shown as written, as in Flowable.
Text evaluate_label(Run& run, const bpmn::Expression& expression, const Execution& token);
/// Throws unless the result is a Boolean. `what` says in the message what the expression is.
bool evaluate_flag(Run& run, const bpmn::Expression& expression, Holder holder, std::string_view what);
/// For where there is no instance yet, as in a start timer.
Value evaluate_alone(const bpmn::Expression& expression);

/// Whether there is a skip expression, and the instance has switched skipping on.
bool skipping_applies(Run& run, const bpmn::Expression& skip, const Execution& token);
/// Whether the token's node is to be skipped.
bool is_skipped(Run& run, const Execution& token);

/// What a script sees beside its holder.
struct ScriptSetting {
    /// Those of its listener, if any.
    std::string_view event = {};
    const bpmn::SequenceFlow* flow = nullptr;
    /// These hide variables.
    NamedValues inputs = {};
    bool hides_variables = false;
};
/// Runs a script, and stores its result if it names a variable for that. Throws a BpmnError that the script throws.
void run_script(Run& run, const bpmn::Script& script, Holder holder, const ScriptSetting& setting);

/// Runs those of the listeners that are for the event.
void notify(Run& run, const std::vector<bpmn::Listener>& listeners, Holder holder, std::string_view event,
            const bpmn::SequenceFlow* flow = nullptr);

/// A date, or a text with a date or a duration from now.
Time to_time(const Value& value, Time now, std::string_view what, const bpmn::Zone& zone = {});

}  // namespace sluice::runtime

#include "runtime/behaviours/script_task.h"

#include "bpmn/script/script.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/flow.h"
#include "runtime/interpreter/mappings.h"

namespace sluice::runtime {

void enter_script_task(Run& run, const Execution& token) {
    const auto& task = token.node->as<bpmn::ScriptTask>();
    const bpmn::Script& script = *task.script;
    // Most often it is JavaScript whose scriptFormat was forgotten, and running it as plain text would hide that.
    if (script.language == bpmn::Script::Language::Juel && script.expression.is_literal()) {
        fail(Fault::Execution, "The script of '{}' is JUEL with no ${{...}} in it; for JavaScript, set scriptFormat",
             token.node->id);
    }
    run_script(run, script, token,
               {.inputs = mapped_values(run, task.inputs, token), .hides_variables = task.only_inputs});
    complete(run, token);
}

}  // namespace sluice::runtime

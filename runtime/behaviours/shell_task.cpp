#include "runtime/behaviours/shell_task.h"

#include <nlohmann/json.hpp>

#include "runtime/behaviours/task_fields.h"
#include "runtime/interpreter/flow.h"
#include "runtime/interpreter/variables.h"

namespace sluice::runtime {

void enter_shell_task(Run& run, const Execution& token) {
    const TaskFields fields(run, token);
    ShellCall call{.node_id = token.activity_id,
                   .command = fields.text("command"),
                   .directory = fields.text("directory"),
                   .waits = fields.flag("wait", true),
                   .keeps_errors = fields.flag("redirectError")};
    for (const std::string_view name : {"arg1", "arg2", "arg3", "arg4", "arg5"}) {
        if (const Value argument = fields.value(name); !argument.is_null()) {
            call.arguments.push_back(argument.to_string());
        }
    }
    const Json answer = parse_json(call_from_task(run, token, [call](Outside& outside, const std::string& /*key*/) {
        const ShellResult result = outside.shell(call);
        // As in Flowable, the status is a text.
        return to_text(Json{{"outputVariable", result.output}, {"errorCodeVariable", std::to_string(result.status)}});
    }));
    for (const auto& [field, text] : answer.items()) {
        const std::string variable = fields.text(field);
        if (call.waits && !variable.empty()) set_variable(run, token, variable, Value::of_json(text));
    }
    finish_work(run, token);
}

}  // namespace sluice::runtime

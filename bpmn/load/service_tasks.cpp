#include <fmt/format.h>

#include <algorithm>

#include "bpmn/load/delegates.h"
#include "bpmn/load/nodes.h"
#include "bpmn/load/parts.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

void check_shell_flags(const Element& task, const Fields& fields, Problems& problems) {
    for (const std::string_view name : {"wait", "redirectError", "cleanEnv"}) {
        const auto found = fields.find(name);
        if (found != fields.end() && !is_one_of(to_lower(found->second.source()), {"true", "false"})) {
            problems.add(task, "the field {} must be true or false", name);
        }
    }
}

void read_typed_task(const Element& task, const std::string& type, Draft& draft, Problems& problems) {
    Fields fields = read_fields(task);
    const auto require = [&](bool present, std::string_view what) {
        if (!present) problems.add(task, "a task of type {} needs {}", type, what);
    };
    const auto require_field = [&](std::initializer_list<std::string_view> names) {
        require(std::any_of(names.begin(), names.end(), [&](std::string_view name) { return fields.contains(name); }),
                fmt::format("the field {}", fmt::join(names, " or ")));
    };
    const auto run_as = [&](Kind kind) {
        draft.node.kind = kind;
        draft.node.details = FieldTask{std::move(fields)};
    };
    if (type == "http") {
        require_field({"requestMethod"});
        require_field({"requestUrl"});
        draft.node.type = "httpServiceTask";
        return run_as(Kind::HttpTask);
    }
    if (type == "mail") {
        require_field({"to", "cc", "bcc"});
        require_field({"text", "textVar", "html", "htmlVar"});
        return run_as(Kind::MailTask);
    }
    if (type == "shell") {
        require_field({"command"});
        check_shell_flags(task, fields, problems);
        return run_as(Kind::ShellTask);
    }
    if (type == "dmn") {
        require_field({"decisionTableReferenceKey", "decisionServiceReferenceKey"});
    } else if (type == "case") {
        require(task.has("caseDefinitionKey"), "a caseDefinitionKey");
        draft.node.type = "caseServiceTask";
    } else if (type == "send-event") {
        require(!task.extension_text("eventType").empty(), "an eventType");
        require(task.extension("channelKey") || task.extension("systemChannel"), "a channelKey or systemChannel");
        draft.node.type = "sendEventServiceTask";
    } else if (type == "external-worker" || type == "external") {
        require(task.has("topic"), "a topic");
        draft.node.type = "externalWorkerServiceTask";
        draft.node.kind = Kind::WorkerTask;
        draft.node.exclusive = task.flag("exclusive");
        draft.node.details =
            WorkerTask{expression_of(task.get("topic")), read_mappings(task, "externalWorkerInParameter"),
                       read_mappings(task, "externalWorkerOutParameter"), task.flag("doNotIncludeVariables")};
        return;
    } else if (type != "camel") {
        problems.add(task,
                     "the type '{}' is unknown; the types are http, mail, shell, external-worker, dmn, case, "
                     "send-event and camel",
                     type);
    }
    draft.cannot_run("a service task of type " + type);
}

}  // namespace

void read_service_task(const Element& element, const Definitions& file, Draft& draft, Problems& problems) {
    const std::string result = element.get(element.has("resultVariableName") ? "resultVariableName" : "resultVariable");
    const bool is_send_task = element.is("sendTask");
    if (!is_send_task && element.has("formKey")) draft.node.type = "formAwareServiceTask";
    if (element.has("type")) {
        read_typed_task(element, to_lower(element.get("type")), draft, problems);
    } else if (!is_send_task && element.has("expression") && !element.has("class")) {
        draft.node.details = ExpressionTask{.expression = Expression(element.get("expression")),
                                            .result_variable = result,
                                            .local_result = element.flag("useLocalScopeForResultVariable"),
                                            .transient_result = element.flag("storeResultVariableAsTransient")};
    } else if (!is_send_task && names_delegate(element)) {
        if (!result.empty()) problems.add(element, "only a task with an expression can have a result variable");
        draft.node.kind = Kind::DelegateTask;
        draft.node.details = read_delegate(element);
    } else if (element.get("implementation") == "##WebService") {
        if (element.has("operationRef") && !file.ids.contains(element.reference("operationRef"))) {
            problems.add(element, "operationRef '{}' names no operation", element.get("operationRef"));
        }
        draft.cannot_run("a web service call");
    } else if (is_send_task) {
        problems.add(element, "a send task needs the type mail or camel, or a web service");
    } else {
        problems.add(element, "a service task needs an expression, type, class, delegateExpression or sluice:executor");
    }
}

}  // namespace sluice::bpmn

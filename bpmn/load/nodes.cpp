#include "bpmn/load/nodes.h"

#include <algorithm>
#include <array>

#include "bpmn/load/chains.h"
#include "bpmn/load/conditions.h"
#include "bpmn/load/expanded.h"
#include "bpmn/load/forms.h"
#include "bpmn/load/parts.h"
#include "bpmn/load/scripts.h"

namespace sluice::bpmn {
namespace {

struct Tag {
    std::string_view name;
    Kind kind;
    /// The activity type in Flowable's history, where it is not the tag.
    std::string_view type = {};
    std::string_view unsupported = {};
};

constexpr std::array tags{
    Tag{"startEvent", Kind::StartEvent},
    Tag{"endEvent", Kind::EndEvent},
    Tag{"intermediateCatchEvent", Kind::CatchEvent},
    Tag{"intermediateThrowEvent", Kind::ThrowEvent, "throwEvent"},
    Tag{"boundaryEvent", Kind::BoundaryEvent},
    Tag{"task", Kind::PlainTask, "manualTask"},
    Tag{"manualTask", Kind::PlainTask},
    Tag{"userTask", Kind::UserTask},
    Tag{"serviceTask", Kind::ExpressionTask},
    Tag{"receiveTask", Kind::ReceiveTask},
    Tag{"callActivity", Kind::CallActivity},
    Tag{"subProcess", Kind::SubProcess},
    Tag{"exclusiveGateway", Kind::ExclusiveGateway},
    Tag{"complexGateway", Kind::ExclusiveGateway, "exclusiveGateway"},
    Tag{"parallelGateway", Kind::ParallelGateway},
    Tag{"inclusiveGateway", Kind::InclusiveGateway},
    Tag{"scriptTask", Kind::ScriptTask},
    Tag{"sendTask", Kind::ExpressionTask},
    Tag{"businessRuleTask", Kind::Unsupported, {}, "a business rule task"},
    Tag{"eventBasedGateway", Kind::EventGateway, "eventGateway"},
    Tag{"transaction", Kind::SubProcess},
    Tag{"adHocSubProcess", Kind::SubProcess, "adhocSubProcess"},
};

std::vector<Expression> expressions_of(const std::vector<std::string>& texts) {
    std::vector<Expression> expressions;
    expressions.reserve(texts.size());
    for (const std::string& text : texts) expressions.emplace_back(text);
    return expressions;
}

UserTask read_user_task(const Element& element, Problems& problems) {
    UserTask task;
    task.name = expression_of(element.find("name").value_or(""));
    task.description = expression_of(read_documentation(element).value_or(""));
    task.assignee = expression_of(element.get("assignee"));
    task.owner = expression_of(element.get("owner"));
    task.priority = expression_of(element.get("priority"));
    task.due_date = expression_of(element.get("dueDate"));
    task.category = expression_of(element.get("category"));
    task.form_key = expression_of(element.get("formKey"));
    task.id_variable = expression_of(element.get("taskIdVariableName"));
    task.completer_variable = expression_of(element.get("taskCompleterVariableName"));
    task.listeners = read_task_listeners(element, problems);
    if (!element.find(Space::Sluice, "executor") && element.extension("config", Space::Sluice)) {
        task.config = read_config(element, {}, problems);
    }
    for (const Element* performer : element.all("humanPerformer")) {
        if (const std::string name = assignment_of(*performer); !name.empty()) task.assignee = Expression(name);
    }

    People candidates{split_names(element.get("candidateUsers")), split_names(element.get("candidateGroups"))};
    for (const Element* owner : element.all("potentialOwner")) add_people(*owner, candidates);
    task.candidate_users = expressions_of(candidates.users);
    task.candidate_groups = expressions_of(candidates.groups);

    for (const Element* resource : element.extensions("customResource")) {
        const std::string type = resource->get("name");
        People people;
        add_people(*resource, people);
        for (const std::string& user : people.users) task.custom_links.push_back({type, false, Expression(user)});
        for (const std::string& group : people.groups) task.custom_links.push_back({type, true, Expression(group)});
    }
    return task;
}

void read_call_activity(const Element& element, Draft& draft) {
    CallActivity call;
    call.called = expression_of(element.get("calledElement"));
    call.called_type = element.get("calledElementType");
    call.same_deployment = element.flag("sameDeployment");
    call.fallback_to_default_tenant = element.flag("fallbackToDefaultTenant");
    call.inherit_variables = element.flag("inheritVariables");
    call.inherit_business_key = element.flag("inheritBusinessKey");
    call.local_outputs = element.flag("useLocalScopeForOutParameters");
    call.complete_async = element.flag("completeAsync");
    call.business_key = expression_of(element.get("businessKey"));
    call.instance_name = expression_of(element.get("processInstanceName"));
    call.id_variable = expression_of(element.get("idVariableName"));
    call.inputs = read_mappings(element, "in");
    call.outputs = read_mappings(element, "out");
    // Camunda's way to say the same.
    for (const Element* input : element.extensions("in")) {
        if (input->get("variables") == "all") call.inherit_variables = true;
        if (input->has("businessKey")) call.business_key = Expression(input->get("businessKey"));
    }
    for (const Element* output : element.extensions("out")) {
        if (output->get("variables") == "all") draft.cannot_run("an output mapping of all variables");
    }
    draft.node.details = std::move(call);
}

void check_data_associations(const Element& activity, Problems& problems) {
    for (const std::string_view tag : {"dataInputAssociation", "dataOutputAssociation"}) {
        for (const Element* association : activity.all(tag)) {
            if (association->child_text("targetRef").empty()) problems.add(*association, "a {} needs a targetRef", tag);
        }
    }
}

void read_running_settings(const Element& element, Draft& draft) {
    Node& node = draft.node;
    node.async = element.flag("async") || element.flag("asyncBefore");
    // Long-running steps on parallel paths must not wait for each other's work.
    node.exclusive = element.flag("exclusive", !element.find(Space::Sluice, "executor") && !is_expanded_step(element));
    node.async_leave = element.flag("asyncLeave") || element.flag("asyncAfter");
    node.exclusive_leave = element.flag("asyncLeaveExclusive", true);
    node.triggerable = element.is("serviceTask") && element.flag("triggerable");
    node.retry_cycle = expression_of(element.extension_text("failedJobRetryTimeCycle"));
    node.job_category = expression_of(element.extension_text("jobCategory"));
    for (const Element* mapping : element.extensions("mapException")) {
        node.error_mappings.push_back({mapping->get("errorCode"), mapping->text,
                                       mapping->flag("includeChildExceptions"), mapping->get("rootCause")});
    }
    if (element.has("businessCalendarName")) draft.cannot_run("a business calendar");
    for (const std::string_view tag : {"httpRequestHandler", "httpResponseHandler"}) {
        if (element.extension(tag)) draft.cannot_run(fmt::format("the extension {}", tag));
    }
}

/// A name that escapes each of its `${` is shown as the text that it stands for.
std::optional<std::string> read_name(const Element& element) {
    std::optional<std::string> name = element.find("name");
    if (!name || name->find('\\') == std::string::npos) return name;
    const Expression expression(*name);
    return expression.is_literal() ? std::string(expression.literal_prefix()) : name;
}

AdHoc read_ad_hoc(const Element& element, Problems& problems) {
    return {child_condition(element, "completionCondition", problems), element.get("ordering") == "Sequential",
            element.flag("cancelRemainingInstances", true)};
}

}  // namespace

bool is_activity(const Node& node) { return !node.type.ends_with("Event") && !node.type.ends_with("Gateway"); }

std::optional<Draft> read_node(const Element& element, const Definitions& file, Problems& problems) {
    const auto* tag = std::find_if(tags.begin(), tags.end(), [&](const Tag& known) { return element.is(known.name); });
    if (tag == tags.end()) return std::nullopt;

    Draft draft;
    draft.unsupported = tag->unsupported;
    Node& node = draft.node;
    node.id = element.get("id");
    node.name = read_name(element);
    node.computed_name = read_computed_name(element);
    node.kind = tag->kind;
    node.type = tag->type.empty() ? tag->name : tag->type;
    node.line = element.line;
    read_running_settings(element, draft);
    node.listeners = read_execution_listeners(element, problems);
    node.form = read_form(element);

    const bool has_executor = element.find(Space::Sluice, "executor").has_value();
    if (has_executor || is_one_of(element.name, {"userTask", "serviceTask", "scriptTask", "receiveTask"})) {
        node.skip = expression_of(element.get("skipExpression"));
    }
    if (node.type.ends_with("Event")) {
        read_event(element, file, draft, problems);
    } else if (element.is("userTask")) {
        node.details = read_user_task(element, problems);
    } else if (element.is("serviceTask") || element.is("sendTask")) {
        if (!has_executor && !is_expanded_step(element)) read_service_task(element, file, draft, problems);
    } else if (element.is("adHocSubProcess")) {
        node.details = read_ad_hoc(element, problems);
    } else if (element.is("callActivity")) {
        read_call_activity(element, draft);
    } else if (element.is("scriptTask")) {
        read_script_task(element, draft, problems);
    } else if (element.is("receiveTask") && element.extension("eventType")) {
        draft.cannot_run("a receive task for the event registry");
    } else if (element.is("subProcess") && element.flag("triggeredByEvent")) {
        node.type = "eventSubProcess";
    }
    if (is_activity(node)) {
        read_loop(element, draft, problems);
        if (is_top_level(element)) check_data_associations(element, problems);
    }
    return draft;
}

}  // namespace sluice::bpmn

#include "runtime/interpreter/objects/methods.h"

namespace sluice::runtime::objects {
namespace {

Value execution_or_null(const Call& call, const Id& id) {
    const Execution* execution = call.run.root.executions.find(id);
    return execution ? call.objects.of(*execution) : Value();
}

DefinitionPtr definition_of(const Call& call) {
    DefinitionPtr definition = call.run.command.catalogue().by_id(call.execution().definition_id);
    if (!definition) fail(Fault::Execution, "The definition '{}' is gone", call.execution().definition_id);
    return definition;
}

/// While a flow's listeners run, its token already counts as being at the target.
const bpmn::SequenceFlow* flow_of(const Call& call) {
    return call.objects.flow && call.objects.flow->target == call.execution().node ? call.objects.flow : nullptr;
}

Value current_id(const Call& call) {
    return id_or_null(flow_of(call) ? flow_of(call)->id : call.execution().activity_id);
}

Value current_element(const Call& call) {
    if (const bpmn::SequenceFlow* flow = flow_of(call)) {
        return call.objects.record({{"id", Value::string(flow->id)}, {"name", text_or_null(flow->name)}});
    }
    const Node* node = call.execution().node;
    if (!node) return {};
    return call.objects.record({{"id", Value::string(node->id)}, {"name", text_or_null(node->name)}});
}

template <Text Execution::*member>
Value set_text(const Call& call) {
    call.run.edit(call.execution()).*member = call.maybe_text(0);
    return {};
}

}  // namespace

const Methods& execution_methods() {
    static const Methods methods{
        {{"getProcessInstanceId", 0}, [](const Call& c) { return id_or_null(c.execution().instance_id); }},
        {{"getRootProcessInstanceId", 0}, [](const Call& c) { return id_or_null(c.execution().root_id); }},
        {{"getProcessDefinitionId", 0}, [](const Call& c) { return id_or_null(c.execution().definition_id); }},
        {{"getProcessDefinitionKey", 0}, [](const Call& c) { return id_or_null(c.execution().process->key); }},
        {{"getParentId", 0}, [](const Call& c) { return id_or_null(c.execution().parent_id); }},
        {{"getSuperExecutionId", 0}, [](const Call& c) { return id_or_null(c.execution().caller_id); }},
        {{"getTenantId", 0}, [](const Call& c) { return Value::string(c.execution().tenant); }},
        {{"getCurrentActivityId", 0}, current_id},
        {{"getActivityId", 0}, current_id},
        {{"getCurrentActivityName", 0}, [](const Call& c) { return text_or_null(c.execution().visit.name); }},
        {{"getBusinessKey", 0}, [](const Call& c) { return text_or_null(c.execution().business_key); }},
        {{"getProcessInstanceBusinessKey", 0}, [](const Call& c) { return text_or_null(c.instance().business_key); }},
        {{"getProcessInstanceBusinessStatus", 0},
         [](const Call& c) { return text_or_null(c.instance().business_status); }},
        {{"getName", 0}, [](const Call& c) { return text_or_null(c.execution().name); }},
        {{"getStartUserId", 0}, [](const Call& c) { return text_or_null(c.execution().start_user); }},
        {{"getStartTime", 0}, [](const Call& c) { return Value::date(c.execution().start_time); }},
        {{"isActive", 0}, [](const Call& c) { return Value::boolean(c.execution().active); }},
        {{"isScope", 0}, [](const Call& c) { return Value::boolean(c.execution().scope); }},
        {{"isMultiInstanceRoot", 0}, [](const Call& c) { return Value::boolean(c.execution().loop_root); }},
        {{"isProcessInstanceType", 0}, [](const Call& c) { return Value::boolean(c.execution().is_instance()); }},
        {{"getProcessInstance", 0}, [](const Call& c) { return c.objects.of(c.instance()); }},
        {{"getRootProcessInstance", 0}, [](const Call& c) { return execution_or_null(c, c.execution().root_id); }},
        {{"getParent", 0}, [](const Call& c) { return execution_or_null(c, c.execution().parent_id); }},
        {{"getSuperExecution", 0}, [](const Call& c) { return execution_or_null(c, c.execution().caller_id); }},
        {{"getProcessDefinitionName", 0}, [](const Call& c) { return text_or_null(c.execution().process->name); }},
        {{"getProcessDefinitionCategory", 0},
         [](const Call& c) { return text_or_null(c.execution().process->category); }},
        {{"getProcessDefinitionVersion", 0}, [](const Call& c) { return Value::integer(definition_of(c)->version); }},
        {{"getDeploymentId", 0}, [](const Call& c) { return id_or_null(definition_of(c)->deployment_id); }},
        {{"getBusinessStatus", 0}, [](const Call& c) { return text_or_null(c.execution().business_status); }},
        {{"getStartActivityId", 0}, [](const Call& c) { return id_or_null(c.execution().start_activity_id); }},
        {{"getCurrentFlowElement", 0}, current_element},
        {{"isSuspended", 0}, [](const Call& c) { return Value::boolean(c.execution().suspended); }},
        {{"isDeleted", 0}, [](const Call& c) { return Value::boolean(c.execution().gone); }},
        {{"isEnded", 0}, [](const Call& c) { return Value::boolean(c.execution().gone); }},
        // Flowable has not set this flag since version 6.
        {{"isConcurrent", 0}, [](const Call&) { return Value::boolean(false); }},
        {{"setName", 1}, set_text<&Execution::name>},
        {{"setBusinessKey", 1}, set_text<&Execution::business_key>},
        {{"setBusinessStatus", 1}, set_text<&Execution::business_status>},
    };
    return methods;
}

}  // namespace sluice::runtime::objects

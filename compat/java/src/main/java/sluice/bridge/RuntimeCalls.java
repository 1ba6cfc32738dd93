package sluice.bridge;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.flowable.engine.runtime.Execution;
import org.flowable.engine.runtime.ProcessInstance;

/** What works of {@code RuntimeService}. */
final class RuntimeCalls extends Service {
    RuntimeCalls(Bridge bridge) {
        super(bridge);
        addStarts();
        addDeliveries();
        addVariableMethods("execution");
        addLinkMethods("Participant", false);
        send("deleteProcessInstance", arguments -> about("cancel", arguments).put("reason", arguments.text(1)));
        send("suspendProcessInstanceById", arguments -> about("suspend", arguments).put("suspended", true));
        send("activateProcessInstanceById", arguments -> about("suspend", arguments).put("suspended", false));
        Map.of("updateBusinessKey", "businessKey", "updateBusinessStatus", "businessStatus", "setProcessInstanceName",
               "name")
            .forEach((name, field)
                         -> send(name, arguments -> about("updateInstance", arguments).put(field, arguments.text(1))));
        on("getActiveActivityIds", arguments -> bridge.values.decode(ask(about("activeActivities", arguments))));
        on("createChangeActivityStateBuilder", arguments -> mover().as(arguments.method.getReturnType()));
        query("createProcessInstanceQuery", "instances", ProcessInstance.class);
        query("createExecutionQuery", "executions", Execution.class);
    }

    private void addStarts() {
        Map.of("Key", "processDefinitionKey", "Id", "processDefinitionId", "Message", "messageName")
            .forEach((by, field) -> {
                on("startProcessInstanceBy" + by + " startProcessInstanceBy" + by + "AndTenantId", arguments -> {
                    List<Object> texts = arguments.of(String.class);
                    ObjectNode request = Engine.request("start").put(field, (String) texts.remove(0));
                    if (arguments.name().endsWith("TenantId"))
                        request.put("tenantId", (String) texts.remove(texts.size() - 1));
                    if (!texts.isEmpty()) request.put("businessKey", (String) texts.get(0));
                    return start(withVariables(request, arguments));
                });
            });
        on("createProcessInstanceBuilder", arguments -> starter().as(arguments.method.getReturnType()));
    }

    private ProcessInstance start(ObjectNode request) {
        return Snapshot.listOf(ProcessInstance.class, ask(request), bridge.values).get(0);
    }

    private Service starter() {
        ObjectNode request = Engine.request("start");
        ObjectNode variables = request.putObject("variables");
        ObjectNode transients = request.putObject("transients");
        return new Service(bridge)
            .on("processDefinitionId processDefinitionKey messageName name businessKey tenantId",
                arguments -> {
                    request.put(arguments.name(), arguments.text(0));
                    return ITSELF;
                })
            .on("variable variables transientVariable transientVariables",
                arguments -> {
                    boolean stored = arguments.name().startsWith("variable");
                    Map<?, ?> given = arguments.count() == 1
                        ? arguments.map(0)
                        : Collections.singletonMap(arguments.get(0), arguments.get(1));
                    (stored ? variables : transients).setAll(bridge.values.encodeNamed(given, stored));
                    return ITSELF;
                })
            .on("start", arguments -> start(request.deepCopy()));
    }

    private void addDeliveries() {
        send("trigger triggerAsync", arguments -> withVariables(about("trigger", arguments), arguments));
        send("messageEventReceived messageEventReceivedAsync",
            arguments -> delivery("message", arguments).put("id", arguments.text(1)));
        send("signalEventReceived signalEventReceivedAsync", arguments -> {
            return arguments.of(String.class).size() > 1 ? delivery("signal", arguments).put("id", arguments.text(1))
                                                         : delivery("broadcast", arguments);
        });
        send("signalEventReceivedWithTenantId signalEventReceivedAsyncWithTenantId",
            arguments -> delivery("broadcast", arguments).put("tenantId", arguments.text(1)));
    }

    private ObjectNode delivery(String action, Arguments arguments) {
        ObjectNode request = Engine.request(action).put("event", arguments.text(0));
        return withVariables(request.put("async", arguments.name().contains("Async")), arguments);
    }

    private Service mover() {
        ObjectNode request = Engine.request("move");
        ArrayNode from = request.putArray("from");
        ArrayNode to = request.putArray("to");
        return new Service(bridge)
            .on("processInstanceId",
                arguments -> {
                    request.put("id", arguments.text(0));
                    return ITSELF;
                })
            .on("moveActivityIdTo moveActivityIdsToSingleActivityId moveSingleActivityIdToActivityIds",
                arguments -> {
                    addIds(from, arguments.get(0));
                    addIds(to, arguments.get(1));
                    return ITSELF;
                })
            .on("changeState", arguments -> ask(request.deepCopy()));
    }

    private static void addIds(ArrayNode ids, Object given) {
        for (Object id : given instanceof Collection ? (Collection<?>) given : List.of(given)) ids.add((String) id);
    }
}

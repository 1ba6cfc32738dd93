package sluice.bridge;

import java.util.LinkedHashMap;
import java.util.Map;
import org.flowable.common.engine.impl.identity.Authentication;
import org.flowable.engine.FormService;
import org.flowable.engine.HistoryService;
import org.flowable.engine.IdentityService;
import org.flowable.engine.ManagementService;
import org.flowable.engine.ProcessEngine;
import org.flowable.engine.RepositoryService;
import org.flowable.engine.RuntimeService;
import org.flowable.engine.TaskService;
import org.flowable.engine.history.HistoricProcessInstance;
import org.flowable.engine.repository.ProcessDefinition;
import org.flowable.task.api.history.HistoricTaskInstance;

/** Flowable's services and its {@code ProcessEngine}, standing for Sluice. */
final class Services {
    final ProcessEngine engine;
    private final Map<String, Object> byName = new LinkedHashMap<>();

    Services(Bridge bridge) {
        Service getters = new Service(bridge).on("getName", arguments -> "default").on("close", arguments -> null);
        add(getters, RuntimeService.class, new RuntimeCalls(bridge));
        add(getters, TaskService.class, new TaskCalls(bridge));
        add(getters, RepositoryService.class,
            new Service(bridge)
                .on("getBpmnModel", arguments -> bridge.models.of(arguments.text(0)).getBpmnModel())
                .on("getProcessDefinition", arguments -> bridge.models.of(arguments.text(0)).getProcessDefinition())
                .query("createProcessDefinitionQuery", "definitions", ProcessDefinition.class));
        add(getters, HistoryService.class,
            new Service(bridge)
                .query("createHistoricProcessInstanceQuery", "pastInstances", HistoricProcessInstance.class)
                .query("createHistoricTaskInstanceQuery", "pastTasks", HistoricTaskInstance.class));
        add(getters, IdentityService.class, new Service(bridge).on("setAuthenticatedUserId", arguments -> {
            Authentication.setAuthenticatedUserId(arguments.text(0));
            return null;
        }));
        add(getters, ManagementService.class, new Service(bridge));
        add(getters, FormService.class, new Service(bridge));
        engine = getters.as(ProcessEngine.class);
    }

    /** By the name that scripts know it under, such as {@code taskService}; null for any other. */
    Object named(String name) {
        return byName.get(name);
    }

    private void add(Service getters, Class<?> type, Service service) {
        Object proxy = service.as(type);
        String name = type.getSimpleName();
        byName.put(Character.toLowerCase(name.charAt(0)) + name.substring(1), proxy);
        getters.on("get" + name, arguments -> proxy);
    }
}

package sluice.bridge;

import java.util.Map;
import org.flowable.common.engine.impl.context.Context;
import org.flowable.common.engine.impl.el.ExpressionManager;
import org.flowable.common.engine.impl.interceptor.CommandContext;
import org.flowable.common.engine.impl.interceptor.EngineConfigurationConstants;
import org.flowable.engine.ProcessEngine;
import org.flowable.engine.impl.cfg.ProcessEngineConfigurationImpl;
import org.flowable.engine.impl.cfg.StandaloneProcessEngineConfiguration;
import org.flowable.engine.impl.persistence.deploy.DeploymentManager;
import org.flowable.engine.impl.persistence.deploy.ProcessDefinitionCacheEntry;
import org.flowable.engine.repository.ProcessDefinition;

/**
 * Serves the static look-ups that delegates make: {@code Context}, {@code CommandContextUtil},
 * {@code ProcessDefinitionUtil} and {@code DelegateHelper}. The configuration is never built into an engine.
 */
final class StaticContext {
    private final ProcessEngineConfigurationImpl configuration = new StandaloneProcessEngineConfiguration();

    StaticContext(Bridge bridge) {
        ProcessEngine engine = bridge.services.engine;
        configuration.setRuntimeService(engine.getRuntimeService());
        configuration.setTaskService(engine.getTaskService());
        configuration.setRepositoryService(engine.getRepositoryService());
        configuration.setHistoryService(engine.getHistoryService());
        configuration.setIdentityService(engine.getIdentityService());
        configuration.setManagementService(engine.getManagementService());
        configuration.setFormService(engine.getFormService());
        configuration.setExpressionManager(
            new Service(bridge)
                .on("createExpression", arguments -> new Field(bridge, arguments.text(0), false))
                .as(ExpressionManager.class));
        configuration.setDeploymentManager(new DeploymentManager() {
            @Override
            public ProcessDefinition findDeployedProcessDefinitionById(String id) {
                return bridge.models.of(id).getProcessDefinition();
            }

            @Override
            public ProcessDefinitionCacheEntry resolveProcessDefinition(ProcessDefinition definition) {
                return bridge.models.of(definition.getId());
            }
        });
    }

    /** For the rest of this thread's life. */
    void enter() {
        CommandContext context = new CommandContext(null);
        context.setEngineConfigurations(Map.of(EngineConfigurationConstants.KEY_PROCESS_ENGINE_CONFIG, configuration));
        Context.setCommandContext(context);
    }
}

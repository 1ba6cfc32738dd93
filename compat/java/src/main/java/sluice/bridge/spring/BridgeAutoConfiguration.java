package sluice.bridge.spring;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.flowable.engine.FormService;
import org.flowable.engine.HistoryService;
import org.flowable.engine.IdentityService;
import org.flowable.engine.ManagementService;
import org.flowable.engine.ProcessEngine;
import org.flowable.engine.RepositoryService;
import org.flowable.engine.RuntimeService;
import org.flowable.engine.TaskService;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.ApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import sluice.bridge.Bridge;

/** Runs the bridge if {@code sluice.bridge.secret} is set, and provides Flowable's services as beans. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnProperty(BridgeAutoConfiguration.SECRET)
public class BridgeAutoConfiguration {
    static final String SECRET = "sluice.bridge.secret";

    @Bean
    Bridge sluiceBridge(ApplicationContext context) {
        return new Bridge(new SpringApplicationBeans(context), context.getEnvironment().getProperty(SECRET));
    }

    /** Listens only while all the other beans are ready. */
    @Bean
    SmartLifecycle sluiceBridgeLifecycle(Bridge bridge, Environment environment) {
        return new SmartLifecycle() {
            @Override
            public void start() {
                try {
                    bridge.start(environment.getProperty("sluice.bridge.listen", "127.0.0.1:8090"));
                } catch (IOException cause) {
                    throw new UncheckedIOException(cause);
                }
            }

            @Override
            public void stop() {
                bridge.stop();
            }

            @Override
            public boolean isRunning() {
                return bridge.isRunning();
            }
        };
    }

    @Bean
    ProcessEngine processEngine(Bridge bridge) {
        return bridge.processEngine();
    }

    @Bean
    RuntimeService runtimeService(ProcessEngine engine) {
        return engine.getRuntimeService();
    }

    @Bean
    TaskService taskService(ProcessEngine engine) {
        return engine.getTaskService();
    }

    @Bean
    RepositoryService repositoryService(ProcessEngine engine) {
        return engine.getRepositoryService();
    }

    @Bean
    HistoryService historyService(ProcessEngine engine) {
        return engine.getHistoryService();
    }

    @Bean
    IdentityService identityService(ProcessEngine engine) {
        return engine.getIdentityService();
    }

    @Bean
    ManagementService managementService(ProcessEngine engine) {
        return engine.getManagementService();
    }

    @Bean
    FormService formService(ProcessEngine engine) {
        return engine.getFormService();
    }
}

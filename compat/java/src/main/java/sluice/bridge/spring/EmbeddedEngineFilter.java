package sluice.bridge.spring;

import org.springframework.boot.autoconfigure.AutoConfigurationImportFilter;
import org.springframework.boot.autoconfigure.AutoConfigurationMetadata;
import org.springframework.context.EnvironmentAware;
import org.springframework.core.env.Environment;

/** Keeps Flowable's starters from starting their engines while the bridge is on, so they need not be removed. */
public final class EmbeddedEngineFilter implements AutoConfigurationImportFilter, EnvironmentAware {
    private Environment environment;

    @Override
    public void setEnvironment(Environment environment) {
        this.environment = environment;
    }

    @Override
    public boolean[] match(String[] configurations, AutoConfigurationMetadata metadata) {
        boolean bridged = environment.containsProperty(BridgeAutoConfiguration.SECRET);
        boolean[] kept = new boolean[configurations.length];
        for (int index = 0; index < kept.length; index++) {
            kept[index] = !bridged || !String.valueOf(configurations[index]).startsWith("org.flowable.spring.boot.");
        }
        return kept;
    }
}

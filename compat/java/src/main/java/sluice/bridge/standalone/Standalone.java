package sluice.bridge.standalone;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import sluice.bridge.Application;
import sluice.bridge.Bridge;

/** The bridge for an application with no Spring context: a bean is one instance of a class. */
@Command(name = "java -jar sluice-bridge.jar", sortOptions = false,
    footer = "The secret is in the variable SLUICE_JAVA_BRIDGE_SECRET.")
public final class Standalone implements Application {
    @Option(names = "--listen", paramLabel = "HOST:PORT", description = "Where Sluice connects (127.0.0.1:8090)")
    private String address = "127.0.0.1:8090";

    @Option(names = "--classpath", split = "${sys:path.separator}", paramLabel = "PATH",
        description = "A jar, or a folder of classes or jars; repeatable")
    List<String> classPath = new ArrayList<>();

    @Option(
        names = "--package", paramLabel = "NAME", description = "A package whose classes models may use; repeatable")
    private List<String> packages = new ArrayList<>();

    @Option(names = "--bean", paramLabel = "NAME=CLASS", description = "A bean that models may use; repeatable")
    private Map<String, String> beanClasses = new LinkedHashMap<>();

    @Option(names = "--script", paramLabel = "LANGUAGE", description = "groovy or javascript; repeatable")
    private List<String> languages = new ArrayList<>();

    @Option(names = "--child", hidden = true, description = "Stop when the input ends, as it does with Sluice")
    private boolean child;

    @Option(names = "--help", usageHelp = true, description = "Show this help") private boolean help;

    private final Map<String, Object> beans = new HashMap<>();

    public static void main(String[] arguments) {
        try {
            CommandLine.populateCommand(new Standalone(), arguments).serve();
        } catch (IOException | ReflectiveOperationException | IllegalArgumentException problem) {
            System.err.println("sluice-bridge: " + problem);
            System.exit(CommandLine.ExitCode.SOFTWARE);
        }
    }

    private void serve() throws IOException, ReflectiveOperationException {
        Bridge bridge = new Bridge(this, System.getenv("SLUICE_JAVA_BRIDGE_SECRET"));
        for (Map.Entry<String, String> bean : beanClasses.entrySet()) {
            beans.put(bean.getKey(), classLoader().loadClass(bean.getValue()).getDeclaredConstructor().newInstance());
        }
        bridge.start(address);
        Runtime.getRuntime().addShutdownHook(new Thread(bridge::stop));
        if (!child) return;
        System.in.readAllBytes();
        System.exit(CommandLine.ExitCode.OK);
    }

    @Override
    public List<String> packages() {
        return packages;
    }

    @Override
    public Collection<String> beanNames() {
        return beanClasses.keySet();
    }

    @Override
    public Object bean(String name) {
        return beans.get(name);
    }

    @Override
    public List<String> scriptLanguages() {
        return languages;
    }

    @Override
    public ClassLoader classLoader() {
        return Standalone.class.getClassLoader();
    }
}

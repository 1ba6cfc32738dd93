package sluice.bridge;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineManager;
import javax.script.ScriptException;
import javax.script.SimpleBindings;
import org.flowable.common.engine.api.FlowableException;

/** Runs scripts on the JSR 223 engines of the class path. */
final class Scripts {
    private final Bridge bridge;
    private final Map<String, ScriptEngine> engines = new ConcurrentHashMap<>();

    Scripts(Bridge bridge) {
        this.bridge = bridge;
    }

    JsonNode run(JsonNode order) throws Exception {
        JsonNode script = order.path("script");
        String language = script.path("language").asText().toLowerCase(Locale.ROOT);
        bridge.gate.requireLanguage(language);
        ScriptEngine engine = engines.computeIfAbsent(language, this::newEngine);
        try {
            Object result = engine.eval(script.path("source").asText(), new Names(script, order.path("self")));
            return script.path("needsResult").asBoolean() ? bridge.values.encodeOrLend(result) : Values.NULL;
        } catch (ScriptException wrapper) {
            Throwable cause = wrapper;
            while (cause.getCause() != null && isWrapper(cause)) cause = cause.getCause();
            if (cause instanceof Error) throw(Error) cause;
            throw(Exception) cause;
        }
    }

    /** Loads the engines, which takes seconds, before a process has to wait for that. */
    void warmUp(Iterable<String> languages) {
        for (String language : languages) {
            try {
                engines.computeIfAbsent(language, this::newEngine).eval("1", new SimpleBindings());
            } catch (ScriptException | FlowableException failure) {
                Bridge.LOG.warn("Scripts in {} will fail: {}", language, failure.getMessage());
            }
        }
    }

    private static boolean isWrapper(Throwable error) {
        return error instanceof ScriptException || error.getClass().getSimpleName().equals("ECMAException");
    }

    private ScriptEngine newEngine(String language) {
        ScriptEngineManager manager = new ScriptEngineManager(bridge.gate.classLoader());
        ScriptEngine engine = manager.getEngineByName(language);
        if (engine == null)
            throw new FlowableException("The Java bridge's class path has no script engine for " + language);
        return engine;
    }

    /** A script's globals: its inputs, then the engine's objects, the variables and the beans, and last its own. */
    private final class Names extends SimpleBindings {
        /** What script engines keep for themselves. */
        private final Set<String> unstored =
            Set.of("out", "out:print", "lang:import", "context", "print", "println", "nashorn.global");

        private final Map<String, Object> inputs;
        private final Holder self;
        private final boolean storesGlobals;
        private final boolean seesVariables;

        Names(JsonNode script, JsonNode reference) {
            inputs = bridge.values.decodeNamed(script.path("inputs"));
            self = new Holder(bridge, reference);
            storesGlobals = script.path("storesGlobals").asBoolean();
            seesVariables = !script.path("hidesVariables").asBoolean();
            inputs.put(self.isTask() ? "task" : "execution", self.proxy());
        }

        @Override
        public boolean containsKey(Object key) {
            String name = (String) key;
            return inputs.containsKey(name) || isVariable(name) || provided(name) != null || super.containsKey(name);
        }

        @Override
        public Object get(Object key) {
            String name = (String) key;
            if (inputs.containsKey(name)) return inputs.get(name);
            if (isVariable(name)) return self.variable(name);
            Object provided = provided(name);
            return provided != null ? provided : super.get(name);
        }

        @Override
        public Object put(String name, Object value) {
            if (storesGlobals && !unstored.contains(name)) self.setVariable(name, value);
            return super.put(name, value);
        }

        private boolean isVariable(String name) {
            return seesVariables && !unstored.contains(name) && self.has(name);
        }

        private Object provided(String name) {
            if (name.equals("execution")) return self.get("getExecution");
            return bridge.gate.beanNames().contains(name) ? bridge.gate.bean(name) : bridge.services.named(name);
        }
    }
}

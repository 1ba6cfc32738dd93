package sluice.bridge;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.flowable.common.engine.api.FlowableException;
import org.flowable.common.engine.api.async.AsyncTaskInvoker;
import org.flowable.common.engine.impl.util.ReflectUtil;
import org.flowable.engine.delegate.DelegateExecution;
import org.flowable.engine.delegate.ExecutionListener;
import org.flowable.engine.delegate.FutureJavaDelegate;
import org.flowable.engine.delegate.JavaDelegate;
import org.flowable.engine.impl.delegate.TriggerableActivityBehavior;
import org.flowable.task.service.delegate.DelegateTask;
import org.flowable.task.service.delegate.TaskListener;

/** Makes or finds a service task's or a listener's object, injects its fields, and calls it. */
final class Delegates {
    private static final int MOST_INSTANCES = 10_000;

    private final Bridge bridge;
    /** As in Flowable, a class has one instance for each place in a definition that names it. */
    private final Map<String, Object> instances = Collections.synchronizedMap(new Recent<>(MOST_INSTANCES));

    Delegates(Bridge bridge) {
        this.bridge = bridge;
    }

    static boolean isDelegate(Object object) {
        return object instanceof JavaDelegate || object instanceof FutureJavaDelegate
            || object instanceof ExecutionListener || object instanceof TaskListener;
    }

    void run(JsonNode order) throws Exception {
        Object delegate = find(order);
        Object self = bridge.values.decode(order.path("self"));
        String role = order.path("do").asText();
        if (role.equals("trigger")) {
            if (delegate instanceof TriggerableActivityBehavior) {
                ((TriggerableActivityBehavior) delegate).trigger((DelegateExecution) self, null, null);
            }
        } else if (role.equals("taskListener") && delegate instanceof TaskListener) {
            ((TaskListener) delegate).notify((DelegateTask) self);
        } else if (role.equals("executionListener") && delegate instanceof ExecutionListener) {
            ((ExecutionListener) delegate).notify((DelegateExecution) self);
        } else if (!role.equals("taskListener") && delegate instanceof JavaDelegate) {
            ((JavaDelegate) delegate).execute((DelegateExecution) self);
        } else if (role.equals("serviceTask") && delegate instanceof FutureJavaDelegate) {
            await((FutureJavaDelegate<?>) delegate, (DelegateExecution) self);
        } else {
            String wanted = Map.of("serviceTask", "JavaDelegate", "taskListener", "TaskListener")
                                .getOrDefault(role, "ExecutionListener");
            throw new FlowableException(delegate.getClass().getName() + " does not implement " + wanted);
        }
    }

    private Object find(JsonNode order) throws ReflectiveOperationException {
        JsonNode target = order.path("target");
        JsonNode fields = order.path("fields");
        if (!target.path(0).asText().equals("class")) return inject(bridge.values.decode(target), fields, false);
        String place = order.path("place").asText() + target + fields;
        Object known = instances.get(place);
        if (known != null) return known;
        Object made = inject(bridge.gate.instantiate(target.path(1).asText()), fields, true);
        instances.put(place, made);
        return made;
    }

    private Object inject(Object delegate, JsonNode fields, boolean required) {
        Json.forEachField(fields, (name, field) -> {
            Field value = new Field(bridge, field.path("text").asText(), field.path("literal").asBoolean());
            ReflectUtil.invokeSetterOrField(delegate, name, value, required);
        });
        return delegate;
    }

    private static <T> void await(FutureJavaDelegate<T> delegate, DelegateExecution execution) {
        AsyncTaskInvoker onThisThread = new AsyncTaskInvoker() {
            @Override
            public <R> CompletableFuture<R> submit(Callable<R> task) {
                try {
                    return CompletableFuture.completedFuture(task.call());
                } catch (Exception cause) {
                    return CompletableFuture.failedFuture(cause);
                }
            }
        };
        T output;
        try {
            output = delegate.execute(execution, onThisThread).join();
        } catch (CompletionException wrapper) {
            throw wrapper.getCause() instanceof RuntimeException ? (RuntimeException) wrapper.getCause() : wrapper;
        }
        delegate.afterExecution(execution, output);
    }
}

package sluice.bridge;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import org.flowable.common.engine.api.variable.VariableContainer;
import org.flowable.engine.delegate.BpmnError;

/** What the application threw, as Sluice needs to know it. */
final class Failures {
    private static final int MOST_CAUSES = 20;

    private Failures() {}

    /** The BpmnError that it is, or that it wraps; null if there is none. */
    static BpmnError bpmnErrorIn(Throwable thrown) {
        Throwable cause = thrown;
        for (int depth = 0; cause != null && depth < MOST_CAUSES; depth++, cause = cause.getCause()) {
            if (cause instanceof BpmnError) return (BpmnError) cause;
        }
        return null;
    }

    static ObjectNode describe(BpmnError error, Values values) {
        ObjectNode described = Json.object().put("code", error.getErrorCode()).put("message", error.getMessage());
        return described.set("details", values.encodeNamed(additionalData(error), false));
    }

    /** {@code classes} is what a model's mapException can match: the exception's class, then its superclasses. */
    static ObjectNode describe(Throwable thrown) {
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        boolean explains = thrown.getMessage() != null
            && !(thrown instanceof LinkageError || thrown instanceof ReflectiveOperationException);
        ObjectNode described = Json.object().put("message", explains ? thrown.getMessage() : thrown.toString());
        ArrayNode classes = described.put("trace", trace.toString()).putArray("classes");
        for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass())
            classes.add(type.getName());
        Throwable root = thrown;
        for (int depth = 0; root.getCause() != null && depth < MOST_CAUSES; depth++) root = root.getCause();
        return described.put("rootCause", root.getClass().getName());
    }

    /** The container has no public list of its names before Flowable 8, and does not exist before 6.8. */
    private static Map<?, ?> additionalData(BpmnError error) {
        try {
            VariableContainer data = error.getAdditionalDataContainer();
            if (data == null) return null;
            java.lang.reflect.Field variables = data.getClass().getDeclaredField("variables");
            variables.setAccessible(true);
            return (Map<?, ?>) variables.get(data);
        } catch (NoSuchMethodError | ReflectiveOperationException none) {
            return null;
        }
    }
}

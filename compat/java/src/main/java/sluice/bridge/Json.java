package sluice.bridge;

import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.flowable.common.engine.api.FlowableException;

/** JSON for the messages, and for variables in the Jackson that the application's Flowable gives them in. */
final class Json {
    static final ObjectMapper MAPPER = new ObjectMapper();

    /** Null before Flowable 8. */
    private static final Object JACKSON_3 = jackson3();

    static {
        try {
            MAPPER.getFactory().setStreamReadConstraints(
                StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build());
        } catch (LinkageError beforeJackson215) {
            // It has no limit to lift.
        }
    }

    private Json() {}

    static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    static ArrayNode array() {
        return MAPPER.createArrayNode();
    }

    static void forEachField(JsonNode object, BiConsumer<String, JsonNode> action) {
        object.fieldNames().forEachRemaining(name -> action.accept(name, object.get(name)));
    }

    static boolean isNode(Object value) {
        return value instanceof JsonNode || value.getClass().getName().startsWith("tools.jackson.databind.node.");
    }

    static Object readNode(String text) {
        if (JACKSON_3 == null) return read(text, JsonNode.class);
        try {
            return JACKSON_3.getClass().getMethod("readTree", String.class).invoke(JACKSON_3, text);
        } catch (ReflectiveOperationException cause) {
            throw new FlowableException("Cannot read a JSON variable", cause);
        }
    }

    static <T> T read(String text, Class<T> type) {
        try {
            return MAPPER.readValue(text, type);
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    static String write(Object value) {
        return MAPPER.valueToTree(value).toString();
    }

    /** Whether reading it back from JSON gives the same values, in classes that fit wherever its own would. */
    static boolean keepsWhole(Object value) {
        if (value == null || value instanceof String || value instanceof Boolean || value instanceof Integer)
            return true;
        if (value instanceof Long) return (Long) value != ((Long) value).intValue();
        if (value instanceof Double) return Double.isFinite((Double) value);
        String type = value.getClass().getName();
        if (!type.matches("java\\.util\\.(ArrayList|(Linked)?HashMap|(Arrays|ArrayList|\\w*Collections)\\$\\w+)"))
            return false;
        if (value instanceof List) return ((List<?>) value).stream().allMatch(Json::keepsWhole);
        return value instanceof Map
            && ((Map<?, ?>) value)
                   .entrySet()
                   .stream()
                   .allMatch(entry -> entry.getKey() instanceof String && keepsWhole(entry.getValue()));
    }

    private static Object jackson3() {
        try {
            Class.forName("org.flowable.common.engine.impl.json.jackson3.Jackson3VariableJsonMapper", false,
                Json.class.getClassLoader());
            return Class.forName("tools.jackson.databind.ObjectMapper").getConstructor().newInstance();
        } catch (ReflectiveOperationException absent) {
            return null;
        }
    }
}

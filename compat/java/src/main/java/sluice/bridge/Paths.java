package sluice.bridge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.flowable.common.engine.api.FlowableException;
import org.flowable.common.engine.impl.de.odysseus.el.ExpressionFactoryImpl;
import org.flowable.common.engine.impl.de.odysseus.el.util.SimpleContext;
import org.flowable.common.engine.impl.el.JsonNodeELResolver;
import org.flowable.common.engine.impl.javax.el.ArrayELResolver;
import org.flowable.common.engine.impl.javax.el.BeanELResolver;
import org.flowable.common.engine.impl.javax.el.CompositeELResolver;
import org.flowable.common.engine.impl.javax.el.ELContext;
import org.flowable.common.engine.impl.javax.el.ELException;
import org.flowable.common.engine.impl.javax.el.ExpressionFactory;
import org.flowable.common.engine.impl.javax.el.ListELResolver;
import org.flowable.common.engine.impl.javax.el.MapELResolver;

/**
 * The parts of an expression that look into a bean or a serialized value. The application's own Flowable picks the
 * overload and converts the arguments, so they come out as they did there.
 */
final class Paths {
    private final Bridge bridge;
    private final ExpressionFactory conversions = new ExpressionFactoryImpl();
    private final CompositeELResolver resolver = new CompositeELResolver();

    Paths(Bridge bridge) {
        this.bridge = bridge;
        List.of(new ArrayELResolver(), new ListELResolver(), new MapELResolver(), new JsonNodeELResolver(),
                new BeanELResolver())
            .forEach(resolver::add);
    }

    /** Returns the {@code result}, and as {@code changed} the operands that the path changed, by their number. */
    ObjectNode follow(JsonNode order) {
        List<Operand> operands = new ArrayList<>();
        Object value = walk(order, operands);
        ObjectNode outcome = Json.object().set("result", bridge.values.encodeOrLend(value));
        ArrayNode changed = outcome.putArray("changed");
        for (int index = 0; index < operands.size(); index++) {
            Operand operand = operands.get(index);
            JsonNode after = operand.before == null ? null : bridge.values.encode(operand.object);
            if (after != null && !after.equals(operand.before)) changed.addArray().add(index).add(after);
        }
        return outcome;
    }

    /** The value as text, a number, or JSON made of those. */
    JsonNode flatten(JsonNode order) {
        return bridge.values.encode(flat(bridge.values.decode(order.path("target"))));
    }

    /** Null unless the value is a collection or an array. */
    JsonNode elements(JsonNode order) {
        List<Object> elements = elementsOf(bridge.values.decode(order.path("target")));
        if (elements == null) return null;
        ArrayNode pairs = Json.array();
        elements.forEach(each -> pairs.add(bridge.values.encodeOrLend(each)));
        return pairs;
    }

    private static final class Operand {
        Object object;
        /** Null if it cannot change. */
        JsonNode before;
    }

    /** Each argument is a target and a path too, so that one which is a part of a variable is changed in the whole. */
    private Object walk(JsonNode walk, List<Operand> operands) {
        Object value = operand(walk, operands);
        boolean listed = walk.at("/target/0").asText().equals("bean");
        for (JsonNode step : walk.path("path")) {
            List<Object> arguments = new ArrayList<>();
            step.path("arguments").forEach(each -> arguments.add(walk(each, operands)));
            if (value == null) continue;
            if (!listed && Facade.facadeOf(value) == null) bridge.gate.requireData(value.getClass().getName());
            value = take(value, bridge.values.decode(step.path("key")), step.has("arguments") ? arguments : null);
            listed = false;
        }
        return value;
    }

    /** {@code same} is the number of an earlier operand that comes from the same variable. */
    private Object operand(JsonNode walk, List<Operand> operands) {
        JsonNode pair = walk.path("target");
        Operand operand = walk.has("same") ? operands.get(walk.path("same").asInt()) : new Operand();
        if (!walk.has("same")) {
            operand.object = bridge.values.decode(pair);
            operand.before = Values.isMutable(pair) ? bridge.values.encode(operand.object) : null;
        }
        operands.add(operand);
        return operand.object;
    }

    private Object take(Object receiver, Object key, List<Object> arguments) {
        ELContext context = new SimpleContext(resolver);
        context.putContext(ExpressionFactory.class, conversions);
        try {
            Object result = arguments == null ? resolver.getValue(context, receiver, key)
                                              : resolver.invoke(context, receiver, key, null, arguments.toArray());
            if (context.isPropertyResolved()) return result;
        } catch (ELException wrapper) {
            throw wrapper.getCause() instanceof RuntimeException ? (RuntimeException) wrapper.getCause() : wrapper;
        }
        throw new FlowableException(receiver.getClass().getName() + " has no member '" + key + "'");
    }

    private static Object flat(Object value) {
        if (value == null || value instanceof Boolean) return value;
        if (value instanceof Number) return Json.read(value.toString(), Object.class);
        if (value instanceof Enum) return ((Enum<?>) value).name();
        if (value instanceof Map) {
            Map<String, Object> entries = new LinkedHashMap<>();
            ((Map<?, ?>) value).forEach((key, each) -> entries.put(String.valueOf(key), flat(each)));
            return entries;
        }
        List<Object> elements = elementsOf(value);
        if (elements == null) return value.toString();
        elements.replaceAll(Paths::flat);
        return elements;
    }

    private static List<Object> elementsOf(Object value) {
        List<Object> elements = new ArrayList<>();
        if (value instanceof Iterable) {
            ((Iterable<?>) value).forEach(elements::add);
        } else if (value != null && value.getClass().isArray()) {
            for (int index = 0; index < Array.getLength(value); index++) elements.add(Array.get(value, index));
        } else {
            return null;
        }
        return elements;
    }
}

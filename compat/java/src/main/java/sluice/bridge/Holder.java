package sluice.bridge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.flowable.engine.impl.persistence.entity.ExecutionEntity;
import org.flowable.task.service.impl.persistence.entity.TaskEntity;
import org.flowable.variable.api.delegate.VariableScope;

/**
 * An execution or a task in Sluice. Its methods are those that expressions have, and Sluice answers them. The proxy is
 * an entity as well as a delegate's view, because delegates often cast it to one.
 */
final class Holder extends Facade {
    private static final Pattern VARIABLES = Pattern.compile("(get|set|has)(Transient)?Variable(s)?(Local)?");

    final JsonNode reference;
    private final Bridge bridge;

    Holder(Bridge bridge, JsonNode reference) {
        this.bridge = bridge;
        this.reference = reference;
    }

    /** Null unless the object is the proxy of one. */
    static Holder behind(Object object) {
        Facade facade = facadeOf(object);
        return facade instanceof Holder ? (Holder) facade : null;
    }

    boolean isTask() {
        return reference.path(0).asText().equals("task");
    }

    VariableScope proxy() {
        return isTask() ? as(TaskEntity.class) : as(ExecutionEntity.class);
    }

    @Override
    Object call(Arguments arguments) {
        return call(arguments, 0);
    }

    /** The arguments of its own method begin at {@code first}; a service's method names the holder before them. */
    Object call(Arguments arguments, int first) {
        List<Object> given = new ArrayList<>();
        for (int index = first; index < arguments.count(); index++) given.add(arguments.get(index));
        String name = arguments.name();
        Matcher variables = VARIABLES.matcher(name);
        if (variables.matches()) return variables(variables, given, arguments);
        switch (name) {
            case "getCurrentFlowElement": return bridge.models.element(this);
            case "getCurrentFlowableListener": return bridge.models.listener(this);
            case "getCandidates":
            case "getIdentityLinks": return links(name.equals("getCandidates"));
            default: return forward(name, given);
        }
    }

    Object get(String getter) {
        return forward(getter, List.of());
    }

    boolean has(String name) {
        JsonNode known = known(name);
        return known != null ? !known.isMissingNode() : (Boolean) forward("hasVariable", List.of(name));
    }

    Object variable(String name) {
        return read("Variable", name);
    }

    void setVariable(String name, Object value) {
        write("Variable", name, value);
    }

    private Object variables(Matcher method, List<Object> given, Arguments arguments) {
        String local = method.group(4) == null ? "" : "Local";
        String stem = (method.group(2) == null ? "" : "Transient") + "Variable" + local;
        boolean many = method.group(3) != null;
        switch (method.group(1)) {
            case "has":
                return stem.equals("Variable") && !many ? has((String) given.get(0)) : forward(method.group(), given);
            case "set":
                if (!many) write(stem, (String) given.get(0), given.get(1));
                if (many && given.get(0) != null)
                    ((Map<?, ?>) given.get(0)).forEach((name, value) -> write(stem, (String) name, value));
                return null;
            default:
                if (many && method.group(2) != null) throw arguments.unsupported();
                if (many) return readAll(local, given.isEmpty() ? null : (Collection<?>) given.get(0));
                Object value = read(stem, (String) given.get(0));
                return given.size() > 1 && given.get(1) instanceof Class ? ((Class<?>) given.get(1)).cast(value)
                                                                         : value;
        }
    }

    private Map<String, Object> readAll(String local, Collection<?> wanted) {
        Map<String, Object> all = new LinkedHashMap<>();
        for (Object name : (Collection<?>) get("getVariableNames" + local)) {
            if (wanted == null || wanted.contains(name))
                all.put((String) name, read("Variable" + local, (String) name));
        }
        return all;
    }

    private Object read(String stem, String name) {
        JsonNode value = stem.equals("Variable") ? known(name) : null;
        if (value == null) value = bridge.engine().ask(request("get" + stem, name));
        if (value.isMissingNode()) return null;
        Call call = Call.current();
        return call == null ? bridge.values.decode(value) : call.decode(value, this, name, updater(stem, name));
    }

    private void write(String stem, String name, Object object) {
        boolean stored = !stem.startsWith("Transient");
        JsonNode value = stored ? bridge.values.encode(object) : bridge.values.encodeOrLend(object);
        ObjectNode request = request("set" + stem, name);
        ((ArrayNode) request.get("arguments")).add(value);
        Call call = Call.current();
        if (call != null) call.unwatch(name);
        if (call == null || !call.isFor(this)) {
            bridge.engine().ask(request);
        } else {
            call.write(request, name, value, stored);
        }
        if (call != null && Values.isMutable(value)) call.watch(object, value, this, name, updater(stem, name));
    }

    /** Changes the variable that was read, be it stored or transient. */
    private ObjectNode updater(String stem, String name) {
        return request(stem.endsWith("Local") ? "updateVariableLocal" : "updateVariable", name);
    }

    private JsonNode known(String name) {
        Call call = Call.current();
        return call != null && call.isFor(this) ? call.variable(name) : null;
    }

    private Object links(boolean onlyCandidates) {
        ObjectNode request = Engine.request("links").put("id", reference.path(1).asText()).put("ofTask", isTask());
        return Snapshot.links(
            bridge.engine().ask(request.put("type", onlyCandidates ? "candidate" : null)), bridge.values);
    }

    private Object forward(String method, List<Object> given) {
        Call call = Call.current();
        JsonNode result = call != null && call.isFor(this) ? call.fact(method) : null;
        if (result == null) result = bridge.engine().ask(request(method, given.toArray()));
        return bridge.values.decode(result);
    }

    private ObjectNode request(String method, Object... given) {
        ObjectNode request = Engine.request("method").put("name", method).set("on", reference);
        ArrayNode pairs = request.putArray("arguments");
        for (Object each : given)
            pairs.add(bridge.values.encode(each instanceof Collection ? new ArrayList<>((Collection<?>) each) : each));
        return request;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Holder && ((Holder) other).reference.equals(reference);
    }

    @Override
    public int hashCode() {
        return reference.hashCode();
    }

    @Override
    public String toString() {
        return reference.path(0).asText() + " " + reference.path(1).asText();
    }
}

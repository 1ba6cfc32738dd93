package sluice.bridge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * One call from Sluice, while its thread serves it.
 *
 * <p>The call brings the variables and ids that its own execution or task sees, and writes wait for the next message,
 * so most calls take one round trip. Each message says which of the given things were read: Sluice makes the call
 * again only if one of those changes before the command commits.
 */
final class Call implements Engine {
    /** Sluice has given the call up. It is an Error, so that the application's handlers let it pass. */
    static final class Abandoned extends Error {
        private static final long serialVersionUID = 1;

        Abandoned(IOException cause) {
            super("Sluice has given up this call", cause);
        }
    }

    /** An object that the application holds, and whose changes in place go to its variable. */
    private static final class Watched {
        Object object;
        /** What the variable holds, and how the object was last encoded. */
        JsonNode stored, encoded;
        ObjectNode setter;
    }

    private static final ThreadLocal<Call> CURRENT = new ThreadLocal<>();
    private static final Pattern READS = Pattern.compile("(get|has|is)[A-Z].*");

    final JsonNode order;
    private final Link link;
    private final Values values;
    private final Map<String, Watched> watched = new LinkedHashMap<>();
    /** What the call's own holder has been set to. A JSON null means that Sluice must be asked. */
    private final Map<String, JsonNode> written = new HashMap<>();
    private boolean givenVariablesHold;
    private ObjectNode next = Json.object();

    Call(Link link, Values values, JsonNode order) {
        this.link = link;
        this.values = values;
        this.order = order;
        givenVariablesHold = order.has("variables");
        CURRENT.set(this);
    }

    /** Null on a thread that serves none. */
    static Call current() {
        return CURRENT.get();
    }

    boolean isFor(Holder holder) {
        return order.path("self").equals(holder.reference);
    }

    /** The answer to a getter of the call's own holder; null if it was not given. */
    JsonNode fact(String getter) {
        JsonNode fact = order.path("facts").get(getter);
        if (fact != null) note("facts", getter);
        return fact;
    }

    /** A variable that the call's own holder sees: a missing node if it has none, and null if Sluice must be asked. */
    JsonNode variable(String name) {
        JsonNode known = peek(name);
        if (known != null && !written.containsKey(name)) note("variables", name);
        return known;
    }

    /** Queues a write of one variable by the call's own holder. */
    void write(ObjectNode request, String name, JsonNode value, boolean stored) {
        written.put(name, stored && peek(name) != null ? value : NullNode.getInstance());
        list("requests").add(request);
    }

    /** The variable has a new value, so changes to the objects that it held no longer count. */
    void unwatch(String name) {
        watched.values().removeIf(each -> each.setter.at("/arguments/0/1").asText().equals(name));
    }

    /** The same object each time, for as long as the variable stays as it is. */
    Object decode(JsonNode value, Holder holder, String name, ObjectNode setter) {
        if (!Values.isMutable(value)) return values.decode(value);
        Watched known = watched.get(holder.reference + name);
        if (known != null && known.stored.equals(value)) return known.object;
        Object object = values.decode(value);
        watch(object, value, holder, name, setter);
        return object;
    }

    /** {@code setter} lacks its last argument, the value. */
    void watch(Object object, JsonNode value, Holder holder, String name, ObjectNode setter) {
        Watched each = new Watched();
        each.object = object;
        each.stored = value;
        each.encoded = values.encodeOrLend(object);
        each.setter = setter;
        watched.put(holder.reference + name, each);
    }

    @Override
    public JsonNode ask(ObjectNode request) {
        queueChangesInPlace();
        list("requests").add(request);
        if (!READS.matcher(request.path("name").asText()).matches()) givenVariablesHold = false;
        try {
            link.send(next.put("waits", true));
            next = Json.object();
            return Engine.resultOf(link.receive(), request);
        } catch (IOException cause) {
            link.close();
            throw new Abandoned(cause);
        }
    }

    /** Throws if an object can no longer be stored. */
    void queueChangesInPlace() {
        for (Watched each : watched.values()) {
            JsonNode now = values.encode(each.object);
            if (now.equals(each.encoded)) continue;
            each.stored = each.encoded = now;
            ObjectNode request = each.setter.deepCopy();
            ((ArrayNode) request.get("arguments")).add(now);
            list("requests").add(request);
            givenVariablesHold = false;
        }
    }

    /** Sends the last message. */
    void finish(ObjectNode outcome) throws IOException {
        CURRENT.remove();
        link.send(next.setAll(outcome));
    }

    private JsonNode peek(String name) {
        JsonNode known = written.getOrDefault(name, order.path("variables").path(name));
        return givenVariablesHold && !known.isNull() ? known : null;
    }

    private void note(String kind, String name) {
        (next.has(kind) ? (ObjectNode) next.get(kind) : next.putObject(kind)).put(name, true);
    }

    private ArrayNode list(String name) {
        return next.has(name) ? (ArrayNode) next.get(name) : next.putArray(name);
    }
}

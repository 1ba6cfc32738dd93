package sluice.bridge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.flowable.common.engine.api.FlowableException;

/** One of Flowable's queries. It collects the builder's calls, and Sluice reads them as the filters of a list. */
final class Query extends Facade {
    private final Bridge bridge;
    private final String list;
    private final Class<?> rowType;
    private final ArrayNode calls = Json.array();

    Query(Bridge bridge, String list, Class<?> rowType) {
        this.bridge = bridge;
        this.list = list;
        this.rowType = rowType;
    }

    @Override
    Object call(Arguments arguments) {
        switch (arguments.name()) {
            case "count": return find(0, 0).path("total").asLong();
            case "list": return rows(find(0, Integer.MAX_VALUE));
            case "listPage": return rows(find((Integer) arguments.get(0), (Integer) arguments.get(1)));
            case "singleResult": return single(find(0, 1));
            default: return collect(arguments);
        }
    }

    private Object collect(Arguments arguments) {
        if (!org.flowable.common.engine.api.query.Query.class.isAssignableFrom(arguments.method.getReturnType())) {
            throw arguments.unsupported();
        }
        ArrayNode given = calls.addObject().put("name", arguments.name()).putArray("arguments");
        for (int index = 0; index < arguments.count(); index++) {
            Object value = arguments.get(index);
            if (value instanceof Enum) value = value.toString();
            given.add(
                bridge.values.encode(value instanceof Collection ? new ArrayList<>((Collection<?>) value) : value));
        }
        return ITSELF;
    }

    private JsonNode find(int start, int size) {
        ObjectNode request = Engine.request("find").put("list", list).put("start", start).put("size", size);
        return bridge.engine().ask(request.set("calls", calls.deepCopy()));
    }

    private List<?> rows(JsonNode found) {
        return Snapshot.listOf(rowType, found.path("rows"), bridge.values);
    }

    private Object single(JsonNode found) {
        long total = found.path("total").asLong();
        if (total > 1) throw new FlowableException("Expected at most one result from the query, found " + total);
        return total == 0 ? null : rows(found).get(0);
    }
}

package sluice.bridge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One of Flowable's services or builders, as a table of the methods that work. Any other throws, naming itself. */
class Service extends Facade {
    final Bridge bridge;
    private final Map<String, Function<Arguments, Object>> methods = new HashMap<>();

    Service(Bridge bridge) {
        this.bridge = bridge;
    }

    /** {@code names} are separated by spaces. */
    final Service on(String names, Function<Arguments, Object> method) {
        for (String name : names.split(" ")) methods.put(name, method);
        return this;
    }

    /** For methods that send one request and return nothing. */
    final void send(String names, Function<Arguments, ObjectNode> request) {
        on(names, arguments -> {
            ask(request.apply(arguments));
            return null;
        });
    }

    final JsonNode ask(ObjectNode request) {
        return bridge.engine().ask(request);
    }

    final Service query(String name, String list, Class<?> rowType) {
        return on(name, arguments -> new Query(bridge, list, rowType).as(arguments.method.getReturnType()));
    }

    /** A request about the thing whose id is the method's first argument. */
    static ObjectNode about(String action, Arguments arguments) {
        return Engine.request(action).put("id", arguments.text(0));
    }

    /** Adds the method's first map as the variables, and its second as the transient ones. */
    final ObjectNode withVariables(ObjectNode request, Arguments arguments) {
        request.set("variables", bridge.values.encodeNamed(arguments.map(0), true));
        return request.set("transients", bridge.values.encodeNamed(arguments.map(1), false));
    }

    /** The methods whose first argument names an execution or a task, and that are otherwise that holder's own. */
    final void addVariableMethods(String holderType) {
        for (String verb : List.of("get", "set", "has", "remove")) {
            on(String.format("%sVariable %<sVariableLocal %<sVariables %<sVariablesLocal", verb),
                arguments -> new Holder(bridge, Values.pair(holderType).add(arguments.text(0))).call(arguments, 1));
        }
    }

    /** The methods that add and delete a link of the given type, and those that name its type last. */
    final void addLinkMethods(String role, boolean ofTask) {
        for (String verb : List.of("add", "delete")) {
            for (String whom : List.of("User", "Group")) {
                send(verb + role + whom + " " + verb + whom + "IdentityLink",
                    arguments
                    -> about("link", arguments)
                           .put("ofTask", ofTask)
                           .put("added", verb.equals("add"))
                           .put(whom.equals("User") ? "userId" : "groupId", arguments.text(1))
                           .put("type",
                               arguments.count() > 2 ? arguments.text(2)
                                   : ofTask          ? "candidate"
                                                     : "participant"));
            }
        }
        on(ofTask ? "getIdentityLinksForTask" : "getIdentityLinksForProcessInstance",
            arguments
            -> Snapshot.links(
                ask(about("links", arguments).put("ofTask", ofTask).put("withHolders", true)), bridge.values));
    }

    @Override
    final Object call(Arguments arguments) {
        Function<Arguments, Object> method = methods.get(arguments.name());
        if (method == null) throw arguments.unsupported();
        return method.apply(arguments);
    }
}

package sluice.bridge;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.flowable.common.engine.api.FlowableIllegalArgumentException;
import org.flowable.engine.task.Comment;
import org.flowable.task.api.Task;

/** What works of {@code TaskService}. */
final class TaskCalls extends Service {
    TaskCalls(Bridge bridge) {
        super(bridge);
        addVariableMethods("task");
        addLinkMethods("Candidate", true);
        send("complete", arguments -> {
            ObjectNode request = about("complete", arguments).put("local", arguments.of(boolean.class).contains(true));
            return withVariables(request, arguments);
        });
        send("claim unclaim", arguments -> about("claim", arguments).put("userId", arguments.text(1)));
        send("delegateTask", arguments -> about("delegate", arguments).put("userId", arguments.text(1)));
        send("resolveTask", arguments -> withVariables(about("resolve", arguments), arguments));
        for (String setter : List.of("setAssignee", "setOwner", "setDueDate", "setPriority")) {
            send(setter,
                arguments -> about("updateTask", arguments).set(setter, bridge.values.encode(arguments.get(1))));
        }
        on("saveTask", this::save);
        on("addComment", this::comment);
        query("createTaskQuery", "tasks", Task.class);
    }

    /** A listener's own task has nothing to save: its setters act at once. */
    private Object save(Arguments arguments) {
        Task task = (Task) arguments.get(0);
        Facade facade = facadeOf(task);
        if (facade instanceof Holder) return null;
        if (!(facade instanceof Snapshot)) throw arguments.unsupported();
        return ask(Engine.request("updateTask")
                       .put("id", task.getId())
                       .setAll(bridge.values.encodeNamed(((Snapshot) facade).edits, true)));
    }

    private Comment comment(Arguments arguments) {
        if (arguments.text(0) == null && arguments.text(1) == null) {
            throw new FlowableIllegalArgumentException("A comment needs a task or a process instance");
        }
        ObjectNode request = about("comment", arguments).put("processInstanceId", arguments.text(1));
        request.put("message", arguments.text(arguments.count() - 1));
        return Snapshot.listOf(Comment.class, ask(request), bridge.values).get(0);
    }
}

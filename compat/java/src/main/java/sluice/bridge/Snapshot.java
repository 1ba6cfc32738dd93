package sluice.bridge;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.flowable.identitylink.api.IdentityLink;

/** Something that Sluice has described, such as a row of a query: the answers of its getters. */
final class Snapshot extends Facade {
    private static final Pattern TASK_SETTERS =
        Pattern.compile("set(Name|Description|Assignee|Owner|Category|FormKey|Priority|DueDate)");

    /** What a task's setters have been given, by their names, for {@code saveTask}. */
    final Map<String, Object> edits = new HashMap<>();
    private final Map<String, Object> answers;

    Snapshot(Map<String, Object> answers) {
        this.answers = answers;
    }

    static <T> List<T> listOf(Class<T> type, JsonNode rows, Values values) {
        List<T> list = new ArrayList<>();
        for (JsonNode row : rows) {
            Map<String, Object> answers = values.decodeNamed(row.path("facts"));
            Json.forEachField(row.path("variables"), (getter, named) -> answers.put(getter, values.decodeNamed(named)));
            list.add(new Snapshot(answers).as(type));
        }
        return list;
    }

    static List<IdentityLink> links(JsonNode rows, Values values) {
        return listOf(IdentityLink.class, rows, values);
    }

    @Override
    Object call(Arguments arguments) {
        if (TASK_SETTERS.matcher(arguments.name()).matches()) {
            edits.put(arguments.name(), arguments.get(0));
            answers.put(arguments.name().replaceFirst("s", "g"), arguments.get(0));
            return null;
        }
        if (arguments.count() > 0 || !answers.containsKey(arguments.name())) throw arguments.unsupported();
        return answers.get(arguments.name());
    }

    @Override
    public String toString() {
        return answers.toString();
    }
}

package sluice.bridge;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.flowable.common.engine.api.FlowableException;
import org.flowable.common.engine.api.delegate.Expression;
import org.flowable.common.engine.api.variable.VariableContainer;

/** An injected field, or any other expression of the model. Sluice evaluates it, when it is asked for its value. */
final class Field implements Expression {
    private static final long serialVersionUID = 1;

    private final transient Bridge bridge;
    private final String text;
    private final boolean literal;

    Field(Bridge bridge, String text, boolean literal) {
        this.bridge = bridge;
        this.text = text;
        this.literal = literal;
    }

    @Override
    public Object getValue(VariableContainer container) {
        if (literal) return text;
        Holder holder = Holder.behind(container);
        if (holder == null)
            throw new FlowableException("Sluice evaluates " + text + " only for an execution or a task");
        ObjectNode request = Engine.request("evaluate").put("source", text).set("on", holder.reference);
        return bridge.values.decode(bridge.engine().ask(request));
    }

    @Override
    public void setValue(Object value, VariableContainer container) {
        String name = text.replaceFirst("^[$#]\\{\\s*(\\w+)\\s*}$", "$1");
        if (literal || name.equals(text))
            throw new FlowableException("Sluice does not support Expression.setValue on " + text);
        container.setVariable(name, value);
    }

    @Override
    public String getExpressionText() {
        return text;
    }

    @Override
    public String toString() {
        return text;
    }
}

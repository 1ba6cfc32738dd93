package com.example.orders;

import java.util.Objects;
import org.flowable.engine.delegate.DelegateExecution;
import org.flowable.engine.delegate.DelegateHelper;
import org.flowable.engine.delegate.ExecutionListener;

/** A class execution listener that reads the model, and notes where it was called. */
public class Trail implements ExecutionListener {
    private static final long serialVersionUID = 1;

    @Override
    public void notify(DelegateExecution execution) {
        String step = String.join(":", execution.getEventName(), execution.getCurrentActivityId(),
            DelegateHelper.getFlowElement(execution).getClass().getSimpleName());
        execution.setVariable("trail", Objects.toString(execution.getVariable("trail"), "") + step + " ");
    }
}

package com.example.orders;

import org.flowable.engine.RuntimeService;
import org.flowable.engine.TaskService;
import org.flowable.engine.delegate.TaskListener;
import org.flowable.task.service.delegate.DelegateTask;
import org.springframework.stereotype.Component;

/** A bean task listener that uses Flowable's services. */
@Component
public class AssignApprover implements TaskListener {
    private static final long serialVersionUID = 1;

    private final transient TaskService taskService;
    private final transient RuntimeService runtimeService;

    AssignApprover(TaskService taskService, RuntimeService runtimeService) {
        this.taskService = taskService;
        this.runtimeService = runtimeService;
    }

    @Override
    public void notify(DelegateTask task) {
        Order order = (Order) task.getVariable("order");
        task.setAssignee("buyer");
        task.setPriority(order.getLines().size());
        taskService.addCandidateGroup(task.getId(), "purchasing");
        runtimeService.setProcessInstanceName(task.getProcessInstanceId(), "Order of " + order.getTotal());
    }
}

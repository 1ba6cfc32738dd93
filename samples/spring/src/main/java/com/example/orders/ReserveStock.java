package com.example.orders;

import org.flowable.engine.delegate.BpmnError;
import org.flowable.engine.delegate.DelegateExecution;
import org.flowable.engine.delegate.JavaDelegate;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** A bean delegate that writes to the application's own table, and raises a BPMN error. */
@Component
public class ReserveStock implements JavaDelegate {
    private final JdbcTemplate database;

    ReserveStock(JdbcTemplate database) {
        this.database = database;
    }

    @Override
    public void execute(DelegateExecution execution) {
        for (Order.Line line : execution.getVariable("order", Order.class).getLines()) {
            Integer left = database.query(
                "select amount from stock where item = ?", rows -> rows.next() ? rows.getInt(1) : null, line.item());
            if (left == null) throw new IllegalStateException("There is no item " + line.item());
            if (left < line.amount()) throw new BpmnError("OUT_OF_STOCK", "Only " + left + " of " + line.item());
            database.update("update stock set amount = amount - ? where item = ?", line.amount(), line.item());
        }
    }
}

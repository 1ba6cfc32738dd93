package com.example.orders;

import java.math.BigDecimal;
import java.util.Map;
import org.flowable.common.engine.api.FlowableIllegalArgumentException;
import org.flowable.common.engine.api.delegate.Expression;
import org.flowable.engine.delegate.DelegateExecution;
import org.flowable.engine.delegate.JavaDelegate;

/** A class delegate with injected fields. */
public class PriceOrder implements JavaDelegate {
    private Expression items;
    private Expression unitPrice;

    @Override
    public void execute(DelegateExecution execution) {
        Order order = new Order();
        execution.setVariable("order", order);
        BigDecimal price = new BigDecimal((String) unitPrice.getValue(execution));
        ((Map<?, ?>) items.getValue(execution)).forEach((item, given) -> {
            int amount = (Integer) given;
            if (amount < 1) throw new FlowableIllegalArgumentException("Cannot order " + amount + " of " + item);
            order.getLines().add(new Order.Line((String) item, amount, price.multiply(BigDecimal.valueOf(amount))));
        });
    }
}

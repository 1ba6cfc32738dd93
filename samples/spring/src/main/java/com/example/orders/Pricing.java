package com.example.orders;

import org.springframework.stereotype.Component;

/** A bean that conditions and expressions call. */
@Component
public class Pricing {
    public boolean needsApproval(Order order, long limit) {
        return order.getTotal().longValue() > limit;
    }

    public void decide(Order order, boolean approved) {
        order.setState(approved ? Order.State.APPROVED : Order.State.REFUSED);
    }
}

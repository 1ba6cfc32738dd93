package com.example.orders;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Kept in a variable, and changed in place. */
public class Order implements Serializable {
    public enum State { NEW, APPROVED, REFUSED }

    public record Line(String item, int amount, BigDecimal price) implements Serializable {}

    private static final long serialVersionUID = 1;

    private final ArrayList<Line> lines = new ArrayList<>();
    private State state = State.NEW;

    public List<Line> getLines() {
        return lines;
    }

    public BigDecimal getTotal() {
        return lines.stream().map(Line::price).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    public State getState() {
        return state;
    }

    public void setState(State state) {
        this.state = state;
    }
}

package com.example.orders;

import java.util.List;
import java.util.Map;
import org.flowable.engine.RuntimeService;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** The application and its own two endpoints. Nothing in this package knows of Sluice. */
@SpringBootApplication
@RestController
public class Orders {
    private final RuntimeService runtimeService;
    private final JdbcTemplate database;

    Orders(RuntimeService runtimeService, JdbcTemplate database) {
        this.runtimeService = runtimeService;
        this.database = database;
    }

    public static void main(String[] arguments) {
        SpringApplication.run(Orders.class, arguments);
    }

    /** Takes the amount of each item, such as {@code {"bolt": 3}}. */
    @PostMapping("/orders")
    Map<String, String> place(@RequestBody Map<String, Integer> items) {
        return Map.of("id", runtimeService.startProcessInstanceByKey("order", Map.of("items", items)).getId());
    }

    @GetMapping("/stock")
    List<Map<String, Object>> stock() {
        return database.queryForList("select * from stock order by item");
    }
}

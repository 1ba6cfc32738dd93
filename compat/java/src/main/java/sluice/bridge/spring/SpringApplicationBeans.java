package sluice.bridge.spring;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationContext;
import org.springframework.util.ClassUtils;
import org.springframework.util.PatternMatchUtils;
import sluice.bridge.Application;

/** What the properties under {@code sluice.bridge} list of a Spring context. */
final class SpringApplicationBeans implements Application {
    private final ApplicationContext context;
    private final List<String> packages;
    private final List<String> languages;
    /** Null without spring-tx. */
    private final Transactions transactions;

    SpringApplicationBeans(ApplicationContext context) {
        this.context = context;
        packages = list("packages");
        languages = list("scripts");
        boolean present = ClassUtils.isPresent("org.springframework.transaction.TransactionStatus", classLoader());
        transactions = present ? new Transactions(context) : null;
    }

    @Override
    public List<String> packages() {
        return packages;
    }

    @Override
    public Collection<String> beanNames() {
        String[] patterns = list("beans").toArray(new String[0]);
        List<String> names = new ArrayList<>();
        for (String name : context.getBeanDefinitionNames()) {
            names.add(name);
            names.addAll(List.of(context.getAliases(name)));
        }
        names.removeIf(name -> !PatternMatchUtils.simpleMatch(patterns, name));
        return names;
    }

    @Override
    public Object bean(String name) {
        return context.getBean(name);
    }

    @Override
    public List<String> scriptLanguages() {
        return languages;
    }

    @Override
    public ClassLoader classLoader() {
        return context.getClassLoader();
    }

    @Override
    public <T> T around(Callable<T> call) throws Exception {
        return transactions == null ? call.call() : transactions.around(call);
    }

    private List<String> list(String name) {
        return Binder.get(context.getEnvironment())
            .bind("sluice.bridge." + name, Bindable.listOf(String.class))
            .orElse(List.of());
    }
}

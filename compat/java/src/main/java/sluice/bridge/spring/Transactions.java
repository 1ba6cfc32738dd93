package sluice.bridge.spring;

import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.springframework.context.ApplicationContext;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import org.springframework.util.function.SingletonSupplier;

/** Gives each call a transaction of the application's own, as it had one under Flowable. */
final class Transactions {
    private final SingletonSupplier<PlatformTransactionManager> managers;

    Transactions(ApplicationContext context) {
        Supplier<PlatformTransactionManager> find =
            context.getBeanProvider(PlatformTransactionManager.class)::getIfUnique;
        managers = SingletonSupplier.of(find);
    }

    <T> T around(Callable<T> call) throws Exception {
        PlatformTransactionManager manager = managers.get();
        if (manager == null) return call.call();
        TransactionStatus transaction = manager.getTransaction(new DefaultTransactionDefinition());
        T result;
        try {
            result = call.call();
        } catch (Throwable failure) {
            manager.rollback(transaction);
            throw failure;
        }
        manager.commit(transaction);
        return result;
    }
}

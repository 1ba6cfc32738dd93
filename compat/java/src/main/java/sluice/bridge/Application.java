package sluice.bridge;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;

/** What an application lets Sluice reach. Called from many threads. */
public interface Application {
    /** The packages, with their subpackages, whose classes may be made, called and deserialized. */
    List<String> packages();

    /** The names of the beans that models may use. */
    Collection<String> beanNames();

    /** Asked only for one of {@link #beanNames}. */
    Object bean(String name);

    /** The script languages that may run, in lower case. A script can do all that the application can. */
    List<String> scriptLanguages();

    ClassLoader classLoader();

    /** Runs one call from Sluice. This is the place for a transaction, which an exception should roll back. */
    default<T> T around(Callable<T> call) throws Exception {
        return call.call();
    }
}

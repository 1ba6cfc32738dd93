package sluice.bridge;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.flowable.common.engine.api.FlowableException;
import org.flowable.task.api.DelegationState;

/**
 * Stands behind one of Flowable's interfaces. Methods are told apart by name, so one build serves every version of
 * Flowable, whichever methods it has.
 */
abstract class Facade implements InvocationHandler {
    /** The arguments of one call. */
    static final class Arguments {
        final Method method;
        private final Object[] values;

        Arguments(Method method, Object[] values) {
            this.method = method;
            this.values = values == null ? new Object[0] : values;
        }

        String name() {
            return method.getName();
        }

        int count() {
            return values.length;
        }

        Object get(int index) {
            return values[index];
        }

        /** Those whose parameter is declared with that type. */
        List<Object> of(Class<?> type) {
            List<Object> found = new ArrayList<>();
            Class<?>[] declared = method.getParameterTypes();
            for (int index = 0; index < values.length; index++) {
                if (declared[index] == type) found.add(values[index]);
            }
            return found;
        }

        /** The n-th of the String parameters; null if this overload has fewer. */
        String text(int n) {
            return (String) nth(String.class, n);
        }

        Map<?, ?> map(int n) {
            return (Map<?, ?>) nth(Map.class, n);
        }

        FlowableException unsupported() {
            return new FlowableException("Sluice does not support " + method.getDeclaringClass().getSimpleName() + "."
                + name()
                + Arrays.toString(Arrays.stream(method.getParameterTypes()).map(Class::getSimpleName).toArray())
                      .replace('[', '(')
                      .replace(']', ')'));
        }

        private Object nth(Class<?> type, int n) {
            List<Object> found = of(type);
            return n < found.size() ? found.get(n) : null;
        }
    }

    /** What a method of a builder returns to go on with the same builder. */
    static final Object ITSELF = new Object();

    abstract Object call(Arguments arguments);

    final <T> T as(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, this));
    }

    /** Null unless the object is a facade's proxy. */
    static Facade facadeOf(Object object) {
        if (object == null || !Proxy.isProxyClass(object.getClass())) return null;
        InvocationHandler handler = Proxy.getInvocationHandler(object);
        return handler instanceof Facade ? (Facade) handler : null;
    }

    @Override
    public final Object invoke(Object proxy, Method method, Object[] values) {
        if (method.getDeclaringClass() == Object.class) {
            if (method.getName().equals("equals")) return equals(facadeOf(values[0]));
            return method.getName().equals("hashCode") ? (Object) hashCode() : toString();
        }
        Object result = call(new Arguments(method, values));
        if (result == ITSELF) return proxy;
        if (result instanceof List && method.getReturnType() == Set.class)
            return new LinkedHashSet<>((Collection<?>) result);
        if (result instanceof String && method.getReturnType() == DelegationState.class) {
            return DelegationState.valueOf((String) result);
        }
        return result;
    }
}

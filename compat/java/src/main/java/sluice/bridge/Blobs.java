package sluice.bridge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.Map;
import java.util.UUID;
import org.flowable.common.engine.api.FlowableException;

/**
 * Objects as bytes that Sluice never looks into. One that cannot be serialized is lent instead: it stays here, and
 * Sluice gets a name for it, which it may hand back but refuses to store.
 */
final class Blobs {
    private static final String LOAN = "loan:";
    private static final int MOST_LOANS = 10_000;
    private static final int DEEPEST = 200;
    /** A hash table has more slots than entries, but no honest array is this much longer than its stream. */
    private static final int SLOTS_PER_BYTE = 16;

    private final Gate gate;
    private final Map<String, Object> loans = new Recent<>(MOST_LOANS);

    Blobs(Gate gate) {
        this.gate = gate;
    }

    byte[] serialize(Object value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return bytes.toByteArray();
    }

    byte[] lend(Object value) {
        String name = LOAN + value.getClass().getName() + " " + UUID.randomUUID();
        synchronized (loans) {
            loans.put(name, value);
        }
        return name.getBytes(ISO_8859_1);
    }

    static boolean isLoan(byte[] bytes) {
        return new String(bytes, 0, Math.min(bytes.length, LOAN.length()), ISO_8859_1).equals(LOAN);
    }

    Object read(byte[] bytes) {
        if (isLoan(bytes)) return lent(new String(bytes, ISO_8859_1));
        try (ObjectInputStream in = new ListedClasses(bytes)) {
            return in.readObject();
        } catch (IOException | ClassNotFoundException cause) {
            throw new FlowableException("Cannot deserialize a variable: " + cause, cause);
        }
    }

    private Object lent(String name) {
        synchronized (loans) {
            if (loans.containsKey(name)) return loans.get(name);
        }
        throw new FlowableException("The Java bridge no longer holds the object " + name);
    }

    private final class ListedClasses extends ObjectInputStream {
        ListedClasses(byte[] bytes) throws IOException {
            super(new ByteArrayInputStream(bytes));
            setObjectInputFilter(ObjectInputFilter.Config.createFilter(
                "maxdepth=" + DEEPEST + ";maxarray=" + (long) SLOTS_PER_BYTE * bytes.length));
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
            gate.requireData(type.getName());
            return Class.forName(type.getName(), false, gate.classLoader());
        }

        @Override
        protected Class<?> resolveProxyClass(String[] interfaces) {
            throw new FlowableException("The Java bridge does not deserialize proxies");
        }
    }
}

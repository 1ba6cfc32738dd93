package sluice.bridge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.flowable.common.engine.api.FlowableException;
import org.flowable.common.engine.impl.identity.Authentication;
import org.flowable.engine.ProcessEngine;
import org.flowable.engine.ProcessEngines;
import org.flowable.engine.delegate.BpmnError;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs an application's delegates, listeners, beans and scripts for the Sluice nodes that have its secret. */
public final class Bridge {
    static final Logger LOG = LoggerFactory.getLogger(Bridge.class);

    private static final int SHORTEST_SECRET = 16;
    private static final int MOST_CONNECTIONS = 2000;
    private static final int GRACE_SECONDS = 20;

    final Gate gate;
    final Values values;
    final Models models = new Models(this);
    final Services services = new Services(this);

    private final Application application;
    private final String secret;
    private final Delegates delegates = new Delegates(this);
    private final Paths paths = new Paths(this);
    private final Scripts scripts = new Scripts(this);
    private final StaticContext context = new StaticContext(this);
    private final Desks desks = new Desks();
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final Semaphore room = new Semaphore(MOST_CONNECTIONS);
    /** Each running call shares it, so that stopping can wait for them. */
    private final ReadWriteLock running = new ReentrantReadWriteLock();
    private volatile ServerSocketChannel listener;

    /** The application is asked for its bean names now, but for no bean. */
    public Bridge(Application application, String secret) {
        if (secret == null || secret.length() < SHORTEST_SECRET) {
            throw new IllegalArgumentException(
                "The bridge's secret must have at least " + SHORTEST_SECRET + " characters");
        }
        this.application = application;
        this.secret = secret;
        gate = new Gate(application);
        values = new Values(this);
        ProcessEngines.registerProcessEngine(services.engine);
        ProcessEngines.setInitialized(true);
    }

    /**
     * The key of the call that this thread is serving. It stays the same when Sluice makes the call again, after a
     * failure, a conflict or a crash, so an effect outside the engine can be made once.
     */
    public static String idempotencyKey() {
        Call call = Call.current();
        if (call == null) throw new FlowableException("This thread is serving no call from Sluice");
        return call.order.path("key").asText();
    }

    /** Within a call, its services join Sluice's running command. On any other thread each method is a command. */
    public ProcessEngine processEngine() {
        return services.engine;
    }

    /** Listens at {@code host:port} until {@link #stop}, which keeps the JVM alive. */
    public void start(String address) throws IOException {
        int colon = address.lastIndexOf(':');
        if (colon < 1) throw new IllegalArgumentException("Expected host:port, found '" + address + "'");
        scripts.warmUp(application.scriptLanguages());
        ServerSocketChannel opened = ServerSocketChannel.open().setOption(StandardSocketOptions.SO_REUSEADDR, true);
        listener = opened.bind(
            new InetSocketAddress(address.substring(0, colon), Integer.parseInt(address.substring(colon + 1))),
            MOST_CONNECTIONS);
        Thread acceptor = new Thread(() -> accept(opened), "sluice-bridge");
        acceptor.setDaemon(false);
        acceptor.start();
        LOG.info("The Sluice bridge listens at {}", opened.getLocalAddress());
    }

    public boolean isRunning() {
        return listener != null && listener.isOpen();
    }

    /** Takes no new connection, and lets running calls finish. */
    public void stop() {
        try {
            if (listener != null) listener.close();
            if (running.writeLock().tryLock(GRACE_SECONDS, TimeUnit.SECONDS)) running.writeLock().unlock();
        } catch (IOException | InterruptedException failure) {
            LOG.warn("Stopping without waiting for calls: {}", failure.toString());
        }
        links.forEach(Link::close);
        desks.close();
    }

    Engine engine() {
        Call call = Call.current();
        return call != null ? call : desks;
    }

    private void accept(ServerSocketChannel opened) {
        while (opened.isOpen()) {
            try {
                SocketChannel channel = opened.accept();
                if (!room.tryAcquire()) {
                    channel.close();
                    continue;
                }
                Thread thread = new Thread(() -> serve(channel), "sluice-call");
                thread.setDaemon(true);
                thread.setContextClassLoader(gate.classLoader());
                thread.start();
            } catch (IOException failure) {
                if (opened.isOpen()) LOG.warn("Cannot accept a connection: {}", failure.toString());
            }
        }
    }

    private void serve(SocketChannel channel) {
        Link link = null;
        try {
            link = new Link(channel);
            if (link.greet(secret, gate.beanNames()).equals("desk")) {
                desks.add(link);
                link = null;
                return;
            }
            links.add(link);
            context.enter();
            while (true) answer(link, link.receive());
        } catch (EOFException | ClosedChannelException ended) {
            LOG.debug("A connection has ended");
        } catch (IOException failure) {
            LOG.warn("A connection has failed: {}", failure.getMessage());
        } finally {
            room.release();
            if (link != null) {
                links.remove(link);
                link.close();
            }
        }
    }

    private void answer(Link link, JsonNode order) throws IOException {
        running.readLock().lock();
        try {
            if (!isRunning()) throw new ClosedChannelException();
            Call call = new Call(link, values, order);
            Authentication.setAuthenticatedUserId(order.path("user").textValue());
            ObjectNode outcome;
            try {
                outcome = application.around(() -> carryOut(call));
            } catch (Throwable thrown) {
                outcome = Json.object().set("failure", Failures.describe(thrown));
            }
            Thread.interrupted();
            call.finish(outcome);
        } finally {
            running.readLock().unlock();
        }
    }

    /** A BpmnError is an outcome and no failure: what the call did before it stands. */
    private ObjectNode carryOut(Call call) throws Exception {
        ObjectNode outcome;
        try {
            outcome = perform(call.order);
        } catch (Exception thrown) {
            BpmnError error = Failures.bpmnErrorIn(thrown);
            if (error == null) throw thrown;
            outcome = Json.object().set("error", Failures.describe(error, values));
        }
        call.queueChangesInPlace();
        return outcome;
    }

    private ObjectNode perform(JsonNode order) throws Exception {
        switch (order.path("do").asText()) {
            case "path": return paths.follow(order);
            case "flatten": return Json.object().set("result", paths.flatten(order));
            case "elements": return Json.object().set("result", paths.elements(order));
            case "script": return Json.object().set("result", scripts.run(order));
            default: delegates.run(order); return Json.object();
        }
    }
}

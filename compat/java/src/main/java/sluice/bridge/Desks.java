package sluice.bridge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.TimeUnit;
import org.flowable.common.engine.api.FlowableException;
import org.flowable.common.engine.impl.identity.Authentication;

/**
 * The links that Sluice keeps open for the application's own threads. Each request on one is a command of its own.
 */
final class Desks implements Engine {
    private static final int PATIENCE_SECONDS = 30;

    private final BlockingDeque<Link> free = new LinkedBlockingDeque<>();

    /** Also drops those that a stopped Sluice has left. */
    void add(Link link) {
        for (int count = free.size(); count > 0; count--) {
            Link older = free.pollFirst();
            if (older != null && older.isAlive()) {
                free.addLast(older);
            } else if (older != null) {
                older.close();
            }
        }
        free.addLast(link);
    }

    @Override
    public JsonNode ask(ObjectNode request) {
        Link link = take();
        JsonNode reply;
        try {
            link.send(request.put("user", Authentication.getAuthenticatedUserId()));
            reply = link.receive();
        } catch (IOException cause) {
            link.close();
            throw new FlowableException(
                "Lost Sluice during '" + request.path("do").asText() + "', which may or may not have been carried out",
                cause);
        }
        free.addFirst(link);
        return Engine.resultOf(reply, request);
    }

    void close() {
        for (Link link = free.poll(); link != null; link = free.poll()) link.close();
    }

    private Link take() {
        try {
            while (true) {
                Link link = free.pollFirst(PATIENCE_SECONDS, TimeUnit.SECONDS);
                if (link == null)
                    throw new FlowableException("No Sluice node is connected to the Java bridge, or all are busy");
                if (link.isAlive()) return link;
                link.close();
            }
        } catch (InterruptedException cause) {
            Thread.currentThread().interrupt();
            throw new FlowableException("Interrupted while waiting for Sluice", cause);
        }
    }
}

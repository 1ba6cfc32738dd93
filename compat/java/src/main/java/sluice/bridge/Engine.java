package sluice.bridge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.flowable.common.engine.api.FlowableException;
import org.flowable.common.engine.api.FlowableForbiddenException;
import org.flowable.common.engine.api.FlowableIllegalArgumentException;
import org.flowable.common.engine.api.FlowableObjectNotFoundException;
import org.flowable.common.engine.api.FlowableTaskAlreadyClaimedException;

/** Sluice, as one thread reaches it: within the call that the thread is serving, or else by a desk. */
interface Engine {
    /** Sends a request, whose {@code do} says what is wanted, and returns the result. */
    JsonNode ask(ObjectNode request);

    static ObjectNode request(String action) {
        return Json.object().put("do", action);
    }

    /** Throws a refusal as the exception that Flowable would. */
    static JsonNode resultOf(JsonNode reply, JsonNode request) {
        String message = reply.path("message").asText();
        switch (reply.path("fault").asText()) {
            case "": return reply.path("result");
            case "notFound": throw new FlowableObjectNotFoundException(message);
            case "invalid": throw new FlowableIllegalArgumentException(message);
            case "forbidden": throw new FlowableForbiddenException(message);
            case "claimed": throw new FlowableTaskAlreadyClaimedException(request.path("id").asText(), null);
            default: throw new FlowableException(message);
        }
    }
}

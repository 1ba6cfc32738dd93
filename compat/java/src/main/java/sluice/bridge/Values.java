package sluice.bridge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.flowable.common.engine.api.FlowableException;

/** Java's objects and Sluice's values. On the wire a value is a pair of its type and its content. */
final class Values {
    static final ArrayNode NULL = pair("null").addNull();

    private final Bridge bridge;
    private final Blobs blobs;

    Values(Bridge bridge) {
        this.bridge = bridge;
        blobs = new Blobs(bridge.gate);
    }

    Object decode(JsonNode pair) {
        JsonNode content = pair.path(1);
        String type = pair.path(0).asText();
        switch (type) {
            case "null": return null;
            case "string": return content.asText();
            case "boolean": return content.asLong() != 0;
            case "short": return (short) content.asInt();
            case "integer": return content.asInt();
            case "long": return content.asLong();
            case "double": return Double.valueOf(content.asText());
            case "bigInteger": return new BigInteger(content.asText());
            case "bigDecimal": return new BigDecimal(content.asText());
            case "date": return new Date(content.asLong());
            case "instant": return Instant.ofEpochMilli(content.asLong());
            case "localDate": return LocalDate.ofEpochDay(content.asLong());
            case "localDateTime":
                return LocalDateTime.ofInstant(Instant.ofEpochMilli(content.asLong()), ZoneOffset.UTC);
            case "uuid": return UUID.fromString(content.asText());
            case "json": return Json.readNode(content.asText());
            case "collection": return Json.read(content.asText(), Object.class);
            case "binary": return bytesOf(pair);
            case "serializable": return blobs.read(bytesOf(pair));
            case "bean": return bridge.gate.bean(content.asText());
            case "execution":
            case "task": return new Holder(bridge, pair).proxy();
            default: throw new FlowableException("The Java bridge does not know values of type " + type);
        }
    }

    List<Object> decodeAll(JsonNode pairs) {
        List<Object> values = new ArrayList<>();
        pairs.forEach(pair -> values.add(decode(pair)));
        return values;
    }

    Map<String, Object> decodeNamed(JsonNode pairs) {
        Map<String, Object> values = new LinkedHashMap<>();
        Json.forEachField(pairs, (name, pair) -> values.put(name, decode(pair)));
        return values;
    }

    /** For a value that is to be stored. */
    JsonNode encode(Object value) {
        try {
            return plainOrSerialized(value);
        } catch (IOException cause) {
            throw new FlowableException(
                "Cannot store a " + value.getClass().getName() + " in a variable: " + cause, cause);
        }
    }

    /** For a value that lasts only for one command. */
    JsonNode encodeOrLend(Object value) {
        try {
            return Delegates.isDelegate(value) ? lend(value) : plainOrSerialized(value);
        } catch (IOException notSerializable) {
            return lend(value);
        }
    }

    ObjectNode encodeNamed(Map<?, ?> values, boolean stored) {
        ObjectNode pairs = Json.object();
        if (values != null)
            values.forEach((name, value) -> pairs.set((String) name, stored ? encode(value) : encodeOrLend(value)));
        return pairs;
    }

    /** Whether the object that the value stands for can be changed in place, so that the value must follow. */
    static boolean isMutable(JsonNode pair) {
        String type = pair.path(0).asText();
        return type.equals("serializable") ? !Blobs.isLoan(bytesOf(pair))
                                           : type.equals("json") || type.equals("collection") || type.equals("binary");
    }

    static ArrayNode pair(String type) {
        return Json.array().add(type);
    }

    private JsonNode lend(Object value) {
        return pair("serializable").add(base64(blobs.lend(value)));
    }

    private JsonNode plainOrSerialized(Object value) throws IOException {
        if (value == null) return NULL;
        if (value instanceof String || value.getClass().getName().equals("org.codehaus.groovy.runtime.GStringImpl")) {
            return pair("string").add(value.toString());
        }
        if (value instanceof Boolean) return pair("boolean").add((Boolean) value ? 1 : 0);
        if (value instanceof Short) return pair("short").add(((Short) value).intValue());
        if (value instanceof Integer) return pair("integer").add((Integer) value);
        if (value instanceof Long) return pair("long").add((Long) value);
        if (value instanceof Double) return pair("double").add((Double) value);
        if (value instanceof BigInteger) return pair("bigInteger").add(value.toString());
        if (value instanceof BigDecimal) return pair("bigDecimal").add(((BigDecimal) value).toPlainString());
        if (value instanceof Date) return pair("date").add(((Date) value).getTime());
        if (value instanceof Instant) return pair("instant").add(((Instant) value).toEpochMilli());
        if (value instanceof LocalDate) return pair("localDate").add(((LocalDate) value).toEpochDay());
        if (value instanceof LocalDateTime) {
            return pair("localDateTime").add(((LocalDateTime) value).toInstant(ZoneOffset.UTC).toEpochMilli());
        }
        if (value instanceof UUID) return pair("uuid").add(value.toString());
        if (value instanceof byte[]) return pair("binary").add(base64((byte[]) value));
        if (Json.isNode(value)) return pair("json").add(value.toString());
        Holder holder = Holder.behind(value);
        if (holder != null) return holder.reference;
        if (Json.keepsWhole(value)) return pair("collection").add(Json.write(value));
        return pair("serializable").add(base64(blobs.serialize(value)));
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }

    private static byte[] bytesOf(JsonNode pair) {
        return Base64.getDecoder().decode(pair.path(1).asText());
    }
}

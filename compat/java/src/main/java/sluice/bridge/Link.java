package sluice.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Collection;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** One connection from Sluice. A message is four bytes of length, then JSON. For one thread at a time. */
final class Link implements Closeable {
    private static final int PROTOCOL = 1;
    private static final int LARGEST_GREETING = 1 << 10;
    private static final int LARGEST_MESSAGE = 256 << 20;
    private static final int GREETING_MILLIS = 5000;

    private final SocketChannel channel;
    private final Socket socket;
    private final DataInputStream in;

    Link(SocketChannel channel) throws IOException {
        this.channel = channel;
        socket = channel.socket();
        socket.setTcpNoDelay(true);
        socket.setKeepAlive(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    /** Each side proves that it has the secret, which is never sent. Returns the role that Sluice asks for. */
    String greet(String secret, Collection<String> beans) throws IOException {
        socket.setSoTimeout(GREETING_MILLIS);
        String nonce = UUID.randomUUID().toString();
        send(Json.object().put("protocol", PROTOCOL).put("nonce", nonce));
        JsonNode greeting = receive(LARGEST_GREETING);
        String nonces = nonce + greeting.path("nonce").asText();
        byte[] given = greeting.path("proof").asText().getBytes(UTF_8);
        if (!MessageDigest.isEqual(given, proof(secret, "sluice" + nonces).getBytes(UTF_8))) {
            send(Json.object());
            throw new IOException("A caller from " + socket.getInetAddress() + " does not have the secret");
        }
        ObjectNode welcome = Json.object().put("proof", proof(secret, "bridge" + nonces));
        beans.forEach(welcome.putArray("beans")::add);
        send(welcome);
        socket.setSoTimeout(0);
        return greeting.path("role").asText();
    }

    void send(JsonNode message) throws IOException {
        byte[] text = Json.MAPPER.writeValueAsBytes(message);
        socket.getOutputStream().write(ByteBuffer.allocate(text.length + 4).putInt(text.length).put(text).array());
    }

    JsonNode receive() throws IOException {
        return receive(LARGEST_MESSAGE);
    }

    /** Whether Sluice is still at the other end of a link on which nothing is expected. */
    boolean isAlive() {
        try {
            channel.configureBlocking(false);
            int read = channel.read(ByteBuffer.allocate(1));
            channel.configureBlocking(true);
            return read == 0;
        } catch (IOException broken) {
            return false;
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    private JsonNode receive(int limit) throws IOException {
        int length = in.readInt();
        if (length < 0 || length > limit) throw new IOException("A message is over the limit of " + limit + " bytes");
        byte[] text = new byte[length];
        in.readFully(text);
        return Json.MAPPER.readTree(text);
    }

    private static String proof(String secret, String text) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), mac.getAlgorithm()));
            return Base64.getEncoder().encodeToString(mac.doFinal(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException cause) {
            throw new IllegalStateException(cause);
        }
    }
}

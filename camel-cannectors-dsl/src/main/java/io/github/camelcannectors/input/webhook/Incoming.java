package io.github.camelcannectors.input.webhook;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** A request whose body has not been read yet. */
interface Incoming extends AutoCloseable {
    /** Servers on Vert.x hand over their own request. Its class is only named, since other servers do without it. */
    static Incoming of(Message message) {
        return message.getClass().getName().equals("org.apache.camel.component.platform.http.vertx.HttpMessage")
                ? VertxIncoming.of(message)
                : new Streamed(message);
    }

    String method();

    @Nullable
    String header(String name);

    void readBody(HeldBytes target, Duration timeout) throws IOException, InterruptedException;

    @Override
    default void close() {}

    /** A request of a servlet container, whose own time-outs apply. */
    record Streamed(Message message) implements Incoming {
        @Override
        public String method() {
            return message.getHeader(Exchange.HTTP_METHOD, "", String.class);
        }

        @Override
        public @Nullable String header(String name) {
            return message.getHeader(name, String.class);
        }

        @Override
        public void readBody(HeldBytes target, Duration timeout) throws IOException {
            InputStream body = message.getBody(InputStream.class);
            if (body != null) {
                target.appendAll(body);
            }
        }
    }
}

package io.github.camelcannectors.input.webhook;

import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.camel.Message;
import org.apache.camel.component.platform.http.vertx.HttpMessage;
import org.jspecify.annotations.Nullable;

/** A paused request of Vert.x. Reading it ourselves keeps the bytes as they were signed, whatever their content type. */
record VertxIncoming(HttpServerRequest request) implements Incoming {
    static Incoming of(Message message) {
        return new VertxIncoming(((HttpMessage) message).getRequest());
    }

    @Override
    public String method() {
        return request.method().name();
    }

    @Override
    public @Nullable String header(String name) {
        return request.getHeader(name);
    }

    @Override
    public void readBody(HeldBytes target, Duration timeout) throws IOException, InterruptedException {
        CompletableFuture<Boolean> end = new CompletableFuture<>();
        request.exceptionHandler(end::completeExceptionally)
                .endHandler(nothing -> end.complete(true))
                .handler(chunk -> {
                    try {
                        target.append(chunk.getBytes());
                    } catch (Answer.Refusal refusal) {
                        end.completeExceptionally(refusal);
                    }
                })
                .resume();
        try {
            end.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw new Answer.Refusal(Answer.TOO_SLOW);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Answer.Refusal refusal) {
                throw refusal;
            }
            throw new IOException(e);
        }
    }

    /** Discards the rest of the body: many senders read no answer until they have sent it all. */
    @Override
    public void close() {
        request.handler(null).resume();
    }
}

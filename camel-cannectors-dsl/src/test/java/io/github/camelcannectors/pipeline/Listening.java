package io.github.camelcannectors.pipeline;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;

/** A started pipeline with an {@link #OUTPUT} that a test can hold up or break. */
public final class Listening implements AutoCloseable {
    public static final String OUTPUT = "output: {type: camel, uri: 'direct:out'}\n";

    private final CamelContext camel = new DefaultCamelContext();
    private final List<String> received = new CopyOnWriteArrayList<>();
    private final Semaphore arrivals = new Semaphore(0);
    private volatile CountDownLatch gate = new CountDownLatch(0);
    private volatile Exception failure;

    public CamelContext camel() {
        return camel;
    }

    public Listening start(String... files) throws Exception {
        RouteBuilder.addRoutes(
                camel,
                routes -> routes.from("direct:out")
                        .errorHandler(routes.noErrorHandler())
                        .process(this::receive));
        for (String yaml : files) {
            camel.addRoutes(PipelineRoutes.of(camel, Pipelines.read(yaml, Map.of()), RunSettings.TRIGGERED));
        }
        camel.start();
        return this;
    }

    private void receive(Exchange exchange) throws Exception {
        arrivals.release();
        gate.await();
        if (failure != null) {
            throw failure;
        }
        received.add(exchange.getMessage().getBody(String.class));
    }

    /** The bodies that the output has taken. */
    public List<String> received() {
        return received;
    }

    /** Waits until so many more messages have reached the output, held up or not. */
    public void awaitArrivals(int count) throws InterruptedException {
        arrivals.acquire(count);
    }

    public void hold() {
        gate = new CountDownLatch(1);
    }

    public void release() {
        gate.countDown();
    }

    /** Null mends the output. */
    public void failWith(Exception cause) {
        failure = cause;
    }

    @Override
    public void close() {
        release();
        camel.stop();
    }
}

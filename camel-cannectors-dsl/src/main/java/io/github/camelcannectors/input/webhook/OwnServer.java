package io.github.camelcannectors.input.webhook;

import io.github.camelcannectors.error.CannectorsException;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.ext.web.Router;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.apache.camel.Consumer;
import org.apache.camel.Processor;
import org.apache.camel.component.platform.http.PlatformHttpComponent;
import org.apache.camel.component.platform.http.PlatformHttpEndpoint;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpEngine;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpRouter;
import org.apache.camel.support.service.ServiceHelper;

/**
 * A server for one webhook. Camel's {@code VertxPlatformHttpServer} will not do: it sets no time-outs, only logs a port
 * that is taken, and would become the server of the whole context.
 */
final class OwnServer implements Server {
    private static final long CLOSE_SECONDS = 3;

    private final Vertx vertx;
    private final Doorway doorway;
    private final Consumer consumer;
    private final Address address;

    private OwnServer(Vertx vertx, Doorway doorway, Consumer consumer, Address address) {
        this.vertx = vertx;
        this.doorway = doorway;
        this.consumer = consumer;
        this.address = address;
    }

    static Server start(CamelContext camel, Settings settings, Address address, Incoming.Handler handler) {
        Vertx vertx = Vertx.vertx(new VertxOptions()
                .setEventLoopPoolSize(1)
                .setWorkerPoolSize(Doorway.MAX_REQUESTS)
                // A worker waits for its request's run, which has no time limit, and a busy machine stalls any thread.
                .setBlockedThreadCheckInterval(Long.MAX_VALUE / 2)
                .setFileSystemOptions(new FileSystemOptions()
                        .setClassPathResolvingEnabled(false)
                        .setFileCachingEnabled(false)));
        try {
            Router router = Router.router(vertx);
            Doorway doorway = new Doorway(vertx, settings, router);
            int port = listen(vertx, doorway, address);
            Consumer consumer = consume(camel, vertx, router, port, doorway.counting(VertxIncoming.processor(handler)));
            doorway.open();
            return new OwnServer(vertx, doorway, consumer, new Address(address.host(), port));
        } catch (RuntimeException e) {
            await(vertx.close());
            throw e;
        }
    }

    private static int listen(Vertx vertx, Doorway doorway, Address address) {
        HttpServerOptions options = new HttpServerOptions().setHttp2ClearTextEnabled(false);
        try {
            return vertx.createHttpServer(options)
                    .connectionHandler(doorway::connected)
                    .requestHandler(doorway::admit)
                    .listen(address.port(), address.host())
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join()
                    .actualPort();
        } catch (CompletionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new CannectorsException("cannot listen on " + address + ": " + cause.getMessage(), cause);
        }
    }

    /** The engine finds its router in the registry, under a name made of the port, when its consumer starts. */
    private static Consumer consume(CamelContext camel, Vertx vertx, Router router, int port, Processor handler) {
        VertxPlatformHttpEngine engine = new VertxPlatformHttpEngine() {
            @Override
            public int getServerPort() {
                return port;
            }
        };
        engine.setCamelContext(camel);
        PlatformHttpEndpoint endpoint =
                new PlatformHttpEndpoint("platform-http:/", "/", new PlatformHttpComponent(camel));
        endpoint.setMatchOnUriPrefix(true);
        endpoint.setUseBodyHandler(false);
        endpoint.setMuteException(true);
        String name = VertxPlatformHttpRouter.getRouterNameFromPort(port);
        camel.getRegistry().bind(name, new VertxPlatformHttpRouter(null, vertx, router, name));
        try {
            Consumer consumer = engine.createConsumer(endpoint, handler);
            ServiceHelper.startService(consumer);
            return consumer;
        } finally {
            camel.getRegistry().unbind(name);
        }
    }

    @Override
    public String address() {
        return address.toString();
    }

    @Override
    public void stop() {
        await(doorway.shut());
        ServiceHelper.stopService(consumer);
        await(vertx.close());
    }

    private static void await(Future<?> event) {
        event.otherwiseEmpty()
                .toCompletionStage()
                .toCompletableFuture()
                .completeOnTimeout(null, CLOSE_SECONDS, TimeUnit.SECONDS)
                .join();
    }
}

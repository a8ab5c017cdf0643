package io.github.camelcannectors.input.webhook;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.LongConsumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultConsumer;
import org.apache.camel.util.concurrent.CamelThreadFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Answers requests, and sends an exchange for each that it accepts. It cannot be suspended, so Camel stops it first,
 * and it drains while the routes of the filters still run.
 */
final class WebhookConsumer extends DefaultConsumer {
    private static final Logger LOG = LoggerFactory.getLogger(WebhookConsumer.class);
    private static final Duration DRAIN_PATIENCE = Duration.ofSeconds(30);

    private final Settings settings;
    private final LongConsumer abandoned;
    private @Nullable Runs runs;
    private @Nullable Server server;

    WebhookConsumer(Endpoint endpoint, Processor processor, Settings settings, LongConsumer abandoned) {
        super(endpoint, processor);
        this.settings = settings;
        this.abandoned = abandoned;
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        CamelContext camel = getEndpoint().getCamelContext();
        String threadNames = camel.getExecutorServiceManager().getThreadNamePattern();
        Runs started = new Runs(settings, new CamelThreadFactory(threadNames, "webhook-run", true));
        Inspection inspection = new Inspection(settings);
        runs = started;
        server = Server.start(camel, settings, request -> answer(request, inspection, started));
        LOG.atInfo()
                .addKeyValue("pipeline_id", settings.pipelineId())
                .addKeyValue("endpoint", settings.path())
                .addKeyValue("address", server.address())
                .log("webhook server started");
    }

    @Override
    protected void doStop() throws Exception {
        if (runs != null) {
            long left = runs.drain(DRAIN_PATIENCE);
            runs = null;
            abandoned.accept(left);
            if (left > 0) {
                LOG.atError()
                        .addKeyValue("pipeline_id", settings.pipelineId())
                        .addKeyValue("request_count", left)
                        .log("webhook stopped with unfinished requests");
            }
        }
        if (server != null) {
            server.stop();
            server = null;
        }
        super.doStop();
    }

    private Answer answer(Incoming request, Inspection inspection, Runs current) {
        if (!current.begin()) {
            return Answer.UNAVAILABLE;
        }
        try {
            Future<Answer> run = schedule(request, inspection, current);
            return settings.hasQueue() ? Answer.QUEUED : run.get();
        } catch (Answer.Refusal refusal) {
            return refusal.answer();
        } catch (CancellationException stopping) {
            return Answer.UNAVAILABLE;
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            return Answer.UNAVAILABLE;
        } catch (ExecutionException e) {
            getExceptionHandler().handleException(e);
            return Answer.FAILED;
        }
    }

    private Future<Answer> schedule(Incoming request, Inspection inspection, Runs current) throws InterruptedException {
        Payload payload = null;
        try {
            Payload accepted = inspection.accept(request);
            payload = accepted;
            return current.schedule(() -> run(accepted));
        } catch (RuntimeException | InterruptedException | OutOfMemoryError e) {
            if (payload != null) {
                payload.close();
            }
            current.finish();
            throw e;
        }
    }

    /** A run logs its own failure. */
    private Answer run(Payload payload) {
        Exchange exchange = createExchange(false);
        try (payload) {
            exchange.getMessage().setBody(payload);
            getProcessor().process(exchange);
            return exchange.isFailed() ? Answer.FAILED : Answer.DELIVERED;
        } catch (Exception e) {
            getExceptionHandler().handleException(e);
            return Answer.FAILED;
        } finally {
            releaseExchange(exchange, false);
        }
    }
}

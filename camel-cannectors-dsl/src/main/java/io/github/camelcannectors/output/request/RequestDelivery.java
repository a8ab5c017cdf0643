package io.github.camelcannectors.output.request;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.output.Delivery;
import io.github.camelcannectors.output.Entries;
import io.github.camelcannectors.output.Receipts;
import io.github.camelcannectors.run.Previews;
import io.github.camelcannectors.transport.http.HttpTransport;
import io.github.camelcannectors.transport.http.Request;
import io.github.camelcannectors.transport.http.RequestPreview;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends or previews the units of one run. */
final class RequestDelivery implements Delivery.Spooled {
    private static final Logger LOG = LoggerFactory.getLogger(RequestDelivery.class);
    private static final String NOT_BUILT = "request could not be built; dropping its records";

    private final RequestOutput output;
    private final HttpTransport transport;
    private final RequestFormat format;
    private final Receipts receipts;

    RequestDelivery(RequestOutput output, Receipts receipts) {
        this.output = output;
        this.transport = output.transport();
        this.format = output.format();
        this.receipts = receipts;
    }

    @Override
    public Function<Map<String, @Nullable Object>, byte[]> encoder() {
        return format.encoder();
    }

    private Units units(Entries entries) {
        format.check(new Units(entries, output.batching(), format));
        return new Units(entries, output.batching(), format);
    }

    @Override
    public void send(Entries entries) {
        long start = System.nanoTime();
        boolean completed = false;
        try {
            Senders.forEach(units(entries), transport.concurrency(), this::send);
            completed = true;
        } finally {
            (completed ? LOG.atInfo() : LOG.atError())
                    .addKeyValue("module_type", output.step().type())
                    .addKeyValue("records_sent", receipts.delivered())
                    .addKeyValue("records_failed", entries.count() - receipts.delivered())
                    .addKeyValue("duration", Duration.ofNanos(System.nanoTime() - start))
                    .log(completed ? "output send completed" : "output send failed");
        }
    }

    private void send(Unit unit) {
        long number = Receipts.NOT_SENT;
        try (RequestFormat.Draft draft = draft(unit)) {
            number = receipts.request();
            transport.send(draft.variables(), draft::render, format.handler());
            receipts.delivered(unit.count());
        } catch (CannectorsException failure) {
            String event = number == Receipts.NOT_SENT ? NOT_BUILT : "request failed; dropping its records";
            receipts.failed(number, unit.describe(failure), unit.cursor(), event);
        }
    }

    private RequestFormat.Draft draft(Unit unit) {
        CannectorsException failure = unit.failure();
        if (failure != null) {
            throw failure;
        }
        return format.draft(unit);
    }

    @Override
    public void preview(Entries entries, Previews previews) {
        units(entries).forEachRemaining(unit -> preview(unit, previews));
    }

    private void preview(Unit unit, Previews previews) {
        try (RequestFormat.Draft draft = draft(unit)) {
            Request request = draft.sample(transport.withoutToken(draft.variables()), previews);
            previews.add(() -> {
                RequestPreview shown = transport.preview(request, previews.showsCredentials());
                List<String> lines = new ArrayList<>();
                lines.add("Endpoint: " + shown.method() + " " + shown.url());
                lines.add("Records: " + unit.count());
                lines.add("Headers:");
                shown.headers().forEach((name, value) -> lines.add("  " + name + ": " + value));
                for (String line : draft.preview(request, previews)) {
                    lines.add(
                            previews.showsCredentials()
                                    ? line
                                    : transport.secrets().mask(line));
                }
                return lines;
            });
        } catch (CannectorsException failure) {
            String reason = transport.secrets().redact(failure.getMessage());
            previews.add(() -> List.of("Records: " + unit.count(), "Cannot be built: " + reason));
            receipts.failed(Receipts.NOT_SENT, unit.describe(failure), unit.cursor(), NOT_BUILT);
        }
    }
}

package io.github.camelcannectors.input.webhook;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.transport.RateLimit;
import io.github.camelcannectors.value.Conversions;
import io.github.camelcannectors.value.Text;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The checks that a request passes before it may start a run, cheapest first. */
final class Inspection {
    private static final Logger LOG = LoggerFactory.getLogger(Inspection.class);

    /** A growing buffer may be twice its content, and the runs need room too. */
    private static final int HEAP_SHARE = 8;

    private final Settings settings;
    private final AtomicLong room;

    Inspection(Settings settings) {
        this.settings = settings;
        this.room = new AtomicLong(
                Math.max(2L * settings.maxBodyBytes(), Runtime.getRuntime().maxMemory() / HEAP_SHARE));
    }

    /** Gives the payload, which the caller closes, or throws a {@link Answer.Refusal}. */
    Payload accept(Incoming request) throws InterruptedException {
        checkHead(request);
        HeldBytes body = new HeldBytes(settings.maxBodyBytes(), room);
        try {
            read(request, body);
            String encoding = request.header("Content-Encoding");
            if ("gzip".equalsIgnoreCase(encoding) || "x-gzip".equalsIgnoreCase(encoding)) {
                try (HeldBytes compressed = body) {
                    body = new HeldBytes(settings.maxBodyBytes(), room);
                    inflate(compressed, body);
                }
            }
            checkRecords(body);
            return new Payload(body, settings.finder(), traceId(request));
        } catch (RuntimeException | InterruptedException | OutOfMemoryError e) {
            body.close();
            throw e;
        }
    }

    private void checkHead(Incoming request) {
        if (!request.method().equals("POST")) {
            throw new Answer.Refusal(Answer.WRONG_METHOD);
        }
        RateLimit rateLimit = settings.rateLimit();
        if (rateLimit != null && !rateLimit.tryTake()) {
            throw new Answer.Refusal(Answer.TOO_FAST);
        }
        String declared = request.header("Content-Length");
        Number length = declared == null ? null : Conversions.parseInt(declared);
        if (length != null && length.longValue() > settings.maxBodyBytes()) {
            throw new Answer.Refusal(Answer.TOO_LARGE);
        }
    }

    private void read(Incoming request, HeldBytes body) throws InterruptedException {
        try {
            request.readBody(body, settings.requestTimeout());
        } catch (IOException e) {
            throw new Answer.Refusal(Answer.UNREADABLE);
        }
        if (body.isEmpty()) {
            throw new Answer.Refusal(Answer.EMPTY);
        }
        Signature signature = settings.signature();
        if (signature != null && !signature.accepts(request, body)) {
            throw refuse(Answer.UNSIGNED, "its signature is absent or wrong");
        }
    }

    private void inflate(HeldBytes compressed, HeldBytes target) {
        try (InputStream inflated = new GZIPInputStream(compressed.stream())) {
            target.appendAll(inflated);
        } catch (IOException e) {
            throw refuse(Answer.INVALID, "its body is not valid gzip");
        }
    }

    private void checkRecords(HeldBytes body) {
        try {
            settings.finder().read(body::stream, record -> {});
        } catch (CannectorsException e) {
            throw refuse(Answer.INVALID, e.getMessage());
        }
    }

    /** The sender is told no details, so the log is the only place to learn them. */
    private Answer.Refusal refuse(Answer answer, String reason) {
        LOG.atWarn()
                .addKeyValue("pipeline_id", settings.pipelineId())
                .addKeyValue("status_code", answer.status())
                .addKeyValue("error", reason)
                .log("webhook request refused: {}", reason);
        return new Answer.Refusal(answer);
    }

    private static @Nullable String traceId(Incoming request) {
        String requestId = request.header("X-Request-Id");
        if (requestId != null && !requestId.isBlank()) {
            return requestId.strip();
        }
        String parent = request.header("traceparent");
        List<String> parts = parent == null ? List.of() : Text.split(parent, "-");
        return parts.size() > 1 && !parts.get(1).isBlank() ? parts.get(1) : null;
    }
}

package io.github.camelcannectors.input.camel;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.transport.camel.EndpointUri;
import org.apache.camel.Exchange;
import org.apache.camel.spi.ExceptionHandler;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs what goes wrong in a consumer outside any run, such as a poll that fails. A run logs its own failure. */
record ConsumerFailures(EndpointUri uri, String pipelineId) implements ExceptionHandler {
    private static final Logger LOG = LoggerFactory.getLogger(ConsumerFailures.class);

    @Override
    public void handleException(@Nullable Throwable failure) {
        handleException("", null, failure);
    }

    @Override
    public void handleException(String message, @Nullable Throwable failure) {
        handleException(message, null, failure);
    }

    @Override
    public void handleException(String message, @Nullable Exchange exchange, @Nullable Throwable failure) {
        if (!(failure instanceof CannectorsException)) {
            LOG.atError()
                    .addKeyValue("pipeline_id", pipelineId)
                    .addKeyValue("endpoint", uri.toString())
                    .addKeyValue("error", uri.reason(failure == null ? new CannectorsException(message) : failure))
                    .log("consumer failed");
        }
    }
}

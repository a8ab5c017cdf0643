package io.github.camelcannectors.transport.camel;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.error.Category;
import io.github.camelcannectors.error.FatalException;
import io.github.camelcannectors.transport.http.HttpErrors;
import java.io.IOException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangeTimedOutException;

/** Tells an endpoint that is down from one that refuses a message, since only the second may be skipped for good. */
final class EndpointFailures {
    private static final List<Class<? extends Exception>> OUTAGES = List.of(
            IOException.class,
            TimeoutException.class,
            ExchangeTimedOutException.class,
            RejectedExecutionException.class,
            SQLTransientException.class,
            SQLRecoverableException.class);

    /** The same for components that may not be on the class path. */
    private static final Set<String> OUTAGE_NAMES = Set.of(
            "org.apache.camel.component.direct.DirectConsumerNotAvailableException",
            "org.apache.camel.component.file.GenericFileOperationFailedException",
            "org.apache.camel.component.seda.SedaConsumerNotAvailableException",
            "org.apache.kafka.common.errors.RetriableException",
            "org.apache.kafka.common.errors.AuthenticationException",
            "org.apache.kafka.common.errors.AuthorizationException");

    /** The JDK and seda tell of a full queue only in the text of an {@code IllegalStateException}. */
    private static final List<String> FULL_QUEUE = List.of("Queue full", "Fails to insert element into queue");

    private EndpointFailures() {}

    /** The cause is left out, since Camel's exceptions quote the URI. */
    static CannectorsException of(EndpointUri uri, Exchange failed) {
        if (Thread.currentThread().isInterrupted() || failed.getException(InterruptedException.class) != null) {
            return FatalException.interrupted();
        }
        CannectorsException failure = new CannectorsException(uri + ": " + uri.reason(failed.getException()));
        CannectorsException ours = failed.getException(CannectorsException.class);
        if (ours != null) {
            failure.category(ours.category()).statusCode(ours.statusCode());
            return ours.isUnavailable() ? failure.unavailable() : failure;
        }
        if (failed.getMessage().getHeader(Exchange.HTTP_RESPONSE_CODE) instanceof Integer status
                && status >= HttpErrors.FIRST_ERROR_STATUS) {
            return failure.category(HttpErrors.category(status)).statusCode(status);
        }
        return failure.category(isOutage(failed.getException()) ? Category.NETWORK : Category.UNKNOWN);
    }

    private static boolean isOutage(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof IllegalStateException
                    && FULL_QUEUE.stream().anyMatch(String.valueOf(cause.getMessage())::startsWith)) {
                return true;
            }
            for (Class<?> type = cause.getClass(); type != null; type = type.getSuperclass()) {
                if (type == JsonProcessingException.class) {
                    return false;
                }
                if (OUTAGES.contains(type) || OUTAGE_NAMES.contains(type.getName())) {
                    return true;
                }
            }
        }
        return false;
    }
}

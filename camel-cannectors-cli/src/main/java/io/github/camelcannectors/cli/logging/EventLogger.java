package io.github.camelcannectors.cli.logging;

import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;
import org.slf4j.Marker;
import org.slf4j.event.KeyValuePair;
import org.slf4j.event.Level;
import org.slf4j.event.LoggingEvent;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.spi.LoggingEventAware;

/** Turns a logging call, with its key-value pairs and the thread's MDC, into an {@link Event}. */
final class EventLogger extends LegacyAbstractLogger implements LoggingEventAware {
    private static final long serialVersionUID = 1L;

    /** Its only error is a failure to start, which the command reports in better words. */
    private static final String CAMEL_CONTEXT = "org.apache.camel.impl.engine.AbstractCamelContext";

    /** Their warnings are the only sign that Kafka cannot be reached, or refuses us. */
    private static final Set<String> KAFKA_CONNECTION =
            Set.of("org.apache.kafka.clients.NetworkClient", "org.apache.camel.component.kafka.KafkaFetchRecords");

    private final boolean ours;

    EventLogger(String name) {
        this.name = name;
        this.ours = name.startsWith("io.github.camelcannectors");
    }

    @Override
    public boolean isTraceEnabled() {
        return false;
    }

    @Override
    public boolean isDebugEnabled() {
        return isEnabled(Level.DEBUG);
    }

    @Override
    public boolean isInfoEnabled() {
        return isEnabled(Level.INFO);
    }

    @Override
    public boolean isWarnEnabled() {
        return isEnabled(Level.WARN);
    }

    @Override
    public boolean isErrorEnabled() {
        return isEnabled(Level.ERROR);
    }

    private boolean isEnabled(Level level) {
        Log log = Log.current();
        boolean vital = level == Level.WARN && KAFKA_CONNECTION.contains(name);
        return log != null && log.accepts(level, ours || vital) && !name.equals(CAMEL_CONTEXT);
    }

    @Override
    public void log(LoggingEvent event) {
        String message = MessageFormatter.basicArrayFormat(event.getMessage(), event.getArgumentArray());
        write(event.getLevel(), message, event.getKeyValuePairs(), event.getThrowable());
    }

    @Override
    protected void handleNormalizedLoggingCall(
            Level level, Marker marker, String pattern, Object[] arguments, Throwable failure) {
        write(level, MessageFormatter.basicArrayFormat(pattern, arguments), null, failure);
    }

    @Override
    protected @Nullable String getFullyQualifiedCallerName() {
        return null;
    }

    private void write(
            Level level, @Nullable String message, @Nullable List<KeyValuePair> pairs, @Nullable Throwable failure) {
        Log log = Log.current();
        if (log == null || !isEnabled(level)) {
            return;
        }
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        Map<String, String> context = MDC.getCopyOfContextMap();
        if (context != null) {
            fields.putAll(context);
        }
        if (pairs != null) {
            pairs.forEach(pair -> fields.put(pair.key, pair.value));
        }
        if (failure != null) {
            fields.putIfAbsent("error", failure.getMessage() == null ? failure.toString() : failure.getMessage());
        }
        if (!ours) {
            fields.put("logger", name);
        }
        String text = withoutError(String.valueOf(message), fields.get("error"));
        log.write(new Event(ZonedDateTime.now(ZoneId.systemDefault()), level, text, fields), ours);
    }

    /** The libraries repeat the error in the message, because most hosts' logs do not show key-value pairs. */
    private static String withoutError(String message, @Nullable Object error) {
        String repeated = ": " + error;
        return error != null && message.endsWith(repeated)
                ? message.substring(0, message.length() - repeated.length())
                : message;
    }
}

package io.github.camelcannectors.input.camel;

import io.github.camelcannectors.config.Option;
import io.github.camelcannectors.config.Options;
import io.github.camelcannectors.config.Shapes;
import io.github.camelcannectors.input.InputType;
import io.github.camelcannectors.input.ListeningInput;
import io.github.camelcannectors.transport.camel.EndpointUri;
import java.util.Map;
import java.util.TreeMap;
import org.apache.camel.Endpoint;
import org.apache.camel.Processor;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.DefaultEndpoint;

/** Makes a run of each exchange from a Camel consumer. Unless the run is complete the exchange fails, so it is not acknowledged. */
record CamelInput(EndpointUri uri, String pipelineId, MessageRecords.OnInvalid onInvalid) implements ListeningInput {
    private static final Option<MessageRecords.OnInvalid> ON_INVALID = Option.withDefault(
            "onInvalidMessage",
            Shapes.choice(MessageRecords.OnInvalid.class),
            MessageRecords.OnInvalid.FAIL,
            "What a message does that holds no records. `skip` logs it and acknowledges it. A bad file always fails.");

    /** Only named, since the class is loaded for Kafka alone. */
    private static final String KAFKA_ENDPOINT = "org.apache.camel.component.kafka.KafkaEndpoint";

    /** What {@link KafkaOffsets} sets whatever the URI says. */
    private static final Map<String, String> KAFKA_FIXED = new TreeMap<>(Map.of(
            "autoCommitEnable",
            "false",
            "allowManualCommit",
            "true",
            "breakOnFirstError",
            "true",
            "pollOnError",
            "RECONNECT"));

    /** Declares {@code type: camel}. */
    public static final class Type extends InputType {
        public Type() {
            super("camel", () -> EndpointUri.KEYS.and(ON_INVALID).to(CamelInput::of));
        }
    }

    private static CamelInput of(Options options) {
        EndpointUri uri = EndpointUri.of(options);
        if (uri.hasScheme("kafka")) {
            Map<String, Object> written = uri.parameters();
            if (written.keySet().stream().anyMatch("seekTo"::equalsIgnoreCase)) {
                throw options.refuse(
                        EndpointUri.OPTION,
                        "seekTo would move the consumer after every failure and rebalance, and so skip or repeat"
                                + " messages; to choose where to start, use a new groupId with autoOffsetReset");
            }
            KAFKA_FIXED.forEach((name, forced) -> {
                if (!forced.equals(written.getOrDefault(name, forced))) {
                    options.warn(
                            EndpointUri.OPTION,
                            name + " is always " + forced + ", so that offsets are committed only after delivery");
                }
            });
        }
        return new CamelInput(uri, options.reading().pipelineId(), options.get(ON_INVALID));
    }

    @Override
    public RouteDefinition addRoute(RouteBuilder routes, Runner runner) {
        Endpoint endpoint = uri.resolve(routes.getContext());
        ConsumerFailures failures = new ConsumerFailures(uri, pipelineId);
        if (endpoint instanceof DefaultEndpoint plain && plain.getExceptionHandler() == null) {
            plain.setExceptionHandler(failures);
        }
        Processor run = acknowledging(
                endpoint,
                exchange -> runner.run(new MessageRecords(exchange, onInvalid), null, exchange)
                        .requireComplete());
        RouteDefinition route = routes.from(endpoint).errorHandler(routes.noErrorHandler());
        if (isKafka(endpoint)) {
            route.routePolicy(KafkaReconnection.of(endpoint, failures));
        }
        return route.process(exchange -> {
            // With bridgeErrorHandler, a consumer's own failure comes as an exchange.
            if (exchange.getException() == null) {
                run.process(exchange);
            } else {
                failures.handleException(exchange.getException());
            }
        });
    }

    private static boolean isKafka(Endpoint endpoint) {
        return endpoint.getClass().getName().equals(KAFKA_ENDPOINT);
    }

    private Processor acknowledging(Endpoint endpoint, Processor run) {
        return isKafka(endpoint) ? KafkaOffsets.guard(endpoint, uri.parameters().keySet(), pipelineId, run) : run;
    }
}

package io.github.camelcannectors.transport.camel;

import java.util.Map;
import java.util.TreeMap;
import org.apache.camel.Endpoint;
import org.apache.camel.Message;
import org.apache.camel.util.ObjectHelper;
import org.jspecify.annotations.Nullable;

/**
 * The headers of camel-kafka, which Camel 4.17 calls {@code kafka.KEY} and so on, and 4.22 {@code CamelKafkaKey}. Its own
 * constants will not do, as the compiler copies their values.
 */
public enum KafkaHeader {
    KEY("CamelKafkaKey"),
    TOPIC("CamelKafkaTopic"),
    PARTITION("CamelKafkaPartition"),
    OFFSET("CamelKafkaOffset"),
    PARTITION_KEY("CamelKafkaPartitionKey"),
    OVERRIDE_TOPIC("CamelKafkaOverrideTopic"),
    OVERRIDE_TIMESTAMP("CamelKafkaOverrideTimestamp");

    /** Only named, since camel-kafka is optional. */
    private static final String PACKAGE = "org.apache.camel.component.kafka.";

    private final String older = "kafka." + name();
    private final String newer;

    KafkaHeader(String newer) {
        this.newer = newer;
    }

    /** Whether an endpoint is Kafka's, under whatever name its component goes. */
    public static boolean appliesTo(Endpoint endpoint) {
        return endpoint.getClass().getName().equals(PACKAGE + "KafkaEndpoint");
    }

    /** From both spellings, in any case, to the one that the endpoint heeds. Empty unless it is Kafka's. */
    static Map<String, String> spellings(Endpoint endpoint) {
        Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (appliesTo(endpoint)) {
            Class<?> constants = endpoint.getCamelContext().getClassResolver().resolveClass(PACKAGE + "KafkaConstants");
            for (KafkaHeader header : values()) {
                String heeded = ObjectHelper.lookupConstantFieldValue(constants, header.name());
                spellings.put(header.older, heeded);
                spellings.put(header.newer, heeded);
            }
        }
        return spellings;
    }

    public boolean isNamed(String name) {
        return older.equalsIgnoreCase(name) || newer.equalsIgnoreCase(name);
    }

    public @Nullable Object of(Message message) {
        Object value = message.getHeader(older);
        return value != null ? value : message.getHeader(newer);
    }
}

package io.github.camelcannectors.input.camel;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.component.kafka.KafkaConfiguration;
import org.apache.camel.component.kafka.KafkaConstants;
import org.apache.camel.component.kafka.KafkaEndpoint;
import org.apache.camel.component.kafka.PollOnError;
import org.apache.camel.component.kafka.consumer.KafkaManualCommit;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Commits offsets after delivery, and only then. Left to its defaults, camel-kafka commits past an exchange that failed. */
final class KafkaOffsets implements Processor {
    private static final Logger LOG = LoggerFactory.getLogger(KafkaOffsets.class);
    private static final int BATCH_MESSAGES = 500;

    /** A batch that is not full leaves after about this long. */
    private static final int BATCH_MILLIS = 200;

    private final Processor run;

    private KafkaOffsets(Processor run) {
        this.run = run;
    }

    /** @param written the names of the options in the URI */
    static Processor guard(Endpoint endpoint, Set<String> written, String pipelineId, Processor run) {
        KafkaConfiguration kafka = ((KafkaEndpoint) endpoint).getConfiguration();
        kafka.setAutoCommitEnable(false);
        kafka.setAllowManualCommit(true);
        // After a failure the consumer joins again, and so starts from the committed offsets.
        kafka.setBreakOnFirstError(true);
        // Every other strategy moves past a message, or forgets the batch that is being collected.
        kafka.setPollOnError(PollOnError.RECONNECT);
        kafka.setGroupId(Objects.requireNonNullElse(kafka.getGroupId(), pipelineId));
        kafka.setMaxPollRecords(Objects.requireNonNullElse(kafka.getMaxPollRecords(), BATCH_MESSAGES));
        kafka.setBatchingIntervalMs(Objects.requireNonNullElse(kafka.getBatchingIntervalMs(), BATCH_MILLIS));
        if (!written.contains("batching")) {
            kafka.setBatching(true);
        }
        if (!written.contains("pollTimeoutMs")) {
            kafka.setPollTimeoutMs((long) BATCH_MILLIS);
        }
        if (!written.contains("autoOffsetReset")) {
            // With "latest", a failure before the first commit would skip its messages.
            kafka.setAutoOffsetReset("earliest");
        }
        return new KafkaOffsets(run);
    }

    @Override
    public void process(Exchange exchange) throws Exception {
        run.process(exchange);
        commit(MessageRecords.messages(exchange));
    }

    /** The commit of a batch as a whole covers only the partition of its last message. */
    private static void commit(List<Message> messages) {
        Map<List<Object>, KafkaManualCommit> lastOfPartition = new HashMap<>();
        for (Message message : messages) {
            lastOfPartition.put(
                    List.of(message.getHeader(KafkaConstants.TOPIC), message.getHeader(KafkaConstants.PARTITION)),
                    message.getHeader(KafkaConstants.MANUAL_COMMIT, KafkaManualCommit.class));
        }
        try {
            lastOfPartition.values().forEach(KafkaManualCommit::commit);
        } catch (KafkaException e) {
            LOG.warn(
                    "the records were delivered, but their offsets were not committed, so they may come again: {}",
                    e.getMessage());
        }
    }
}

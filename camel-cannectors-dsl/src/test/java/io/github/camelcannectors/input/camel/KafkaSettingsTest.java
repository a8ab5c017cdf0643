package io.github.camelcannectors.input.camel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelcannectors.pipeline.Listening;
import io.github.camelcannectors.pipeline.PipelineRoutes;
import io.github.camelcannectors.pipeline.Pipelines;
import io.github.camelcannectors.pipeline.RunSettings;
import java.util.Map;
import org.apache.camel.component.kafka.KafkaComponent;
import org.apache.camel.component.kafka.KafkaConfiguration;
import org.apache.camel.component.kafka.KafkaEndpoint;
import org.apache.camel.component.kafka.SeekPolicy;
import org.apache.camel.component.kafka.consumer.DefaultKafkaManualAsyncCommitFactory;
import org.apache.camel.component.kafka.consumer.errorhandler.RetryErrorStrategy;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultInterceptSendToEndpoint;
import org.apache.camel.support.processor.state.MemoryStateRepository;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a Kafka input makes of its URI and of the host's component. No route starts, so no broker is needed. */
class KafkaSettingsTest {
    private final DefaultCamelContext camel = new DefaultCamelContext();
    private final KafkaComponent component = new KafkaComponent();
    private final KafkaConfiguration host = component.getConfiguration();

    @BeforeEach
    void addComponent() {
        camel.addComponent("events", component);
    }

    @AfterEach
    void stop() {
        camel.stop();
    }

    private static String file(String name, String uri) {
        return "name: " + name + "\ninput: {type: camel, uri: '" + uri + "'}\n" + Listening.OUTPUT;
    }

    private KafkaEndpoint add(String name, String uri) throws Exception {
        camel.addRoutes(PipelineRoutes.of(camel, Pipelines.read(file(name, uri), Map.of()), RunSettings.TRIGGERED));
        return (KafkaEndpoint) camel.getRouteDefinition(name).getInput().getEndpoint();
    }

    @ParameterizedTest
    @CsvSource({"seekTo=END", "seekto=end", "seek-to=BEGINNING", "offsetRepository=#offsets"})
    void refusesAUriThatMovesTheConsumer(String option) {
        assertThatThrownBy(() -> Pipelines.read(file("p", "kafka:orders?" + option), Map.of()))
                .hasMessageContaining("would move the consumer");
    }

    @Test
    void refusesAComponentThatWouldLoseMessages() {
        component.setPollExceptionStrategy(new RetryErrorStrategy());
        assertThatThrownBy(() -> add("p", "events:a")).hasStackTraceContaining("pollExceptionStrategy could");
        host.setSeekTo(SeekPolicy.END);
        assertThatThrownBy(() -> add("p", "events:b")).hasStackTraceContaining("seekTo would move");
        host.setOffsetRepository(new MemoryStateRepository());
        assertThatThrownBy(() -> add("p", "events:c")).hasStackTraceContaining("offsetRepository would move");
    }

    @Test
    void commitsByHandWhateverTheComponentSays() throws Exception {
        host.getAdditionalProperties().put("enable.auto.commit", "true");
        component.setKafkaManualCommitFactory(new DefaultKafkaManualAsyncCommitFactory());

        KafkaEndpoint endpoint = add("p", "events:orders");

        assertThat(endpoint.getConfiguration().createConsumerProperties().get("enable.auto.commit"))
                .hasToString("false");
        assertThat(endpoint.getKafkaManualCommitFactory())
                .isNotNull()
                .isNotInstanceOf(DefaultKafkaManualAsyncCommitFactory.class);
        assertThat(host.getAdditionalProperties()).containsKey("enable.auto.commit");
    }

    @Test
    void keepsWhatTheComponentOrTheUriHasChosen() throws Exception {
        host.setPollTimeoutMs(900L);

        KafkaConfiguration kafka =
                add("p", "events:orders?autooffsetreset=latest").getConfiguration();

        assertThat(kafka.getPollTimeoutMs()).isEqualTo(900);
        assertThat(kafka.getAutoOffsetReset()).isEqualTo("latest");
    }

    @Test
    void guardsAnEndpointThatTheHostIntercepts() throws Exception {
        camel.getCamelContextExtension()
                .registerEndpointCallback((uri, endpoint) -> new DefaultInterceptSendToEndpoint(endpoint, false));

        assertThat(add("p", "events:orders").getConfiguration().isAllowManualCommit())
                .isTrue();
    }

    @Test
    void sharesNoSettingWithOthersOfTheSameUri() throws Exception {
        assertThat(add("one", "events:orders").getConfiguration().getGroupId()).isEqualTo("one");
        assertThat(add("two", "events:orders").getConfiguration().getGroupId()).isEqualTo("two");
        KafkaConfiguration shared =
                camel.getEndpoint("events:orders", KafkaEndpoint.class).getConfiguration();
        assertThat(shared.getGroupId()).isNull();
        assertThat(shared.isBatching()).isFalse();
    }
}

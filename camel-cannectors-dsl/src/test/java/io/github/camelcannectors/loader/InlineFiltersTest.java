package io.github.camelcannectors.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assumptions.assumeThat;

import java.util.List;
import java.util.Map;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class InlineFiltersTest {
    private static final String FROM = "- from:\n    uri: direct:in\n    steps:\n";

    private final DefaultCamelContext camel = new DefaultCamelContext();

    @AfterEach
    void stop() {
        camel.stop();
    }

    private Object run(String steps, Object body) throws Exception {
        PluginHelper.getRoutesLoader(camel)
                .loadRoutes(ResourceHelper.fromString("shop.cannectors.yaml", FROM + steps.indent(6)));
        camel.start();
        return camel.createProducerTemplate().requestBody("direct:in", body);
    }

    @Test
    void bracesAreTemplatesInsideTheStepAndPlaceholdersOutside() throws Exception {
        camel.getPropertiesComponent().addInitialProperty("record.name", "placeholder");

        assertThat(run("""
                - cannectors:
                    filters:
                      - {type: field.set, field: text, value: "{{record.name}} {{ record.missing }}"}
                - transform:
                    simple: "${body} {{record.name}}"
                """, "{\"name\":\"Ada\"}")).isEqualTo("{\"name\":\"Ada\",\"text\":\"Ada \"} placeholder");
    }

    @Test
    void eachStepHasItsOwnFiltersAtAnyDepth() throws Exception {
        assertThat(run("""
                - cannectors: {filters: [{type: set, target: a, value: 017}]}
                - choice:
                    when:
                      - constant: "true"
                        steps: [{cannectors: {filters: [{type: set, target: b, value: no}]}}, {cannectors: {filters: [{type: set, target: c, value: 1}]}}]
                """, Map.of())).isEqualTo(Map.of("a", 15L, "b", "no", "c", 1L));
    }

    @Test
    void anAliasRepeatsAStep() throws Exception {
        assertThat(run("""
                - cannectors: &grow
                    filters: [{type: field.set, field: text, value: "{{ record.text }}o"}]
                - cannectors: *grow
                """, Map.of("text", "z"))).isEqualTo(Map.of("text", "zoo"));
    }

    @Test
    void theRestOfTheDslWorksInSuchAFile() throws Exception {
        PluginHelper.getRoutesLoader(camel)
                .loadRoutes(ResourceHelper.fromString(
                        "beans.cannectors.yaml", "- beans: [{name: seen, type: java.util.ArrayList}]"));
        camel.start();

        assertThat(camel.getRegistry().lookupByName("seen")).isEqualTo(List.of());
    }

    @Test
    void aNewerCamelFindsTheStepInAnyFile() throws Exception {
        assumeThat(camel.getVersion()).doesNotStartWith("4.17.");
        String steps = "- cannectors: {filters: [{type: set, target: a, value: true}]}";
        PluginHelper.getRoutesLoader(camel)
                .loadRoutes(ResourceHelper.fromString("shop.camel.yaml", FROM + steps.indent(6)));
        camel.start();

        assertThat(camel.createProducerTemplate().requestBody("direct:in", Map.of()))
                .isEqualTo(Map.of("a", true));
    }

    @Test
    void aFaultPointsIntoTheRoute() {
        assertThatThrownBy(() -> run("""
                - cannectors:
                    filters:
                      - {type: set, target: a, valeu: 1}
                """, Map.of()))
                .rootCause()
                .hasMessageContainingAll("shop.cannectors.yaml:6:38", "valeu");
    }
}

package io.github.camelcannectors.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportCommandTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"orders.yaml", "Zoe's orders (new).yaml"})
    void camelRunsWhatItPrints(String name) throws Exception {
        Path file = Files.writeString(folder.resolve(name), """
                name: New orders
                input: {type: httpPolling, endpoint: "${NOT_SET_ANYWHERE}"}
                filters: [{type: set, target: seen, value: true}]
                output: {type: file, path: out.json}
                """);
        Result result = Result.of("export", file);

        try (CamelContext camel = new DefaultCamelContext()) {
            PluginHelper.getRoutesLoader(camel).loadRoutes(ResourceHelper.fromString("route.yaml", result.out()));
            camel.start();

            assertThat(camel.createProducerTemplate().requestBody("direct:New-orders", Map.of("n", "1")))
                    .isEqualTo(Map.of("n", "1", "seen", true));
        }
    }

    @Test
    void refusesFiltersThatCouldNotRun() throws Exception {
        Result result = Result.of("export", Files.writeString(folder.resolve("p.yaml"), "filters: [{type: sett}]"));

        assertThat(result.out()).isEmpty();
        assertThat(result.exitCode()).isEqualTo(1);
    }
}

package io.github.camelcannectors.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelcannectors.value.Json;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EnrichExampleTest {
    @Test
    void enrichesFromAllThreeKindsOfSource(@TempDir Path folder) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String quickStart = "-XX:TieredStopAtLevel=1";
        Path out = folder.resolve("out.txt");
        Path err = folder.resolve("err.txt");
        Process demo = new ProcessBuilder(
                        java,
                        quickStart,
                        "../examples/pipelines/enrich/Demo.java",
                        java,
                        quickStart,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();

        Result result = new CommandProcess(demo, out, err).finish();

        assertThat(result.exitCode()).as(result.err()).isZero();
        assertThat(Json.parse("[" + String.join(",", result.out().lines().toList()) + "]"))
                .isEqualTo(Json.parse("""
                        [{"order": 1001, "sku": "FLOUR-5", "country": "NL", "title": "Wheat flour", "grams": 5000,
                          "customer": {"name": "Corner Bakery", "tier": "gold"}, "shipping": {"price": "4.50", "days": "1"}},
                         {"order": 1002, "sku": "BEANS-1", "country": "PT", "title": "Espresso beans", "grams": 1000,
                          "customer": {"name": "Harbour Cafe", "tier": "silver"}, "shipping": {"price": "12.00", "days": "3"}},
                         {"order": 1003, "sku": "BEANS-1", "country": "NL", "title": "Espresso beans", "grams": 1000,
                          "customer": {"name": "Corner Bakery", "tier": "gold"}, "shipping": {"price": "4.50", "days": "1"}}]"""));
    }
}

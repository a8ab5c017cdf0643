package io.github.camelcannectors.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunCommandTest {
    private static final String TWO_RECORDS = "{\"n\": \"1\"}\n{\"n\": \"x\"}\n";

    @TempDir
    Path folder;

    /** A pipeline from in.jsonl to out.jsonl, with more keys for its input and for its top level. */
    private Path pipeline(String records, String inputKeys, String keys) throws IOException {
        Path input = folder.resolve("in.jsonl");
        if (records != null) {
            Files.writeString(input, records);
        }
        return Files.writeString(folder.resolve("p.yaml"), """
                name: p
                input: {type: file, path: '%s'%s}
                output: {type: file, path: '%s'}
                %s
                """.formatted(input, inputKeys, output(), keys));
    }

    private Path output() {
        return folder.resolve("out.jsonl");
    }

    private void assertFailed(Result result, String module, String... phrases) {
        assertThat(result.err())
                .startsWith("✗ Pipeline execution failed\n  Module: " + module + "\n  Error: ")
                .contains(phrases)
                .hasLineCount(3);
        assertThat(result.exitCode()).isEqualTo(3);
        assertThat(output()).doesNotExist();
    }

    @Test
    void standardOutputInAListWaitsForTheFiltersAndItsTurn() throws IOException {
        Path input = Files.writeString(folder.resolve("in.jsonl"), "{\"n\":1}\n".repeat(20_000) + "{\"n\":\"x\"}\n");
        String yaml = """
                name: p
                input: {type: file, path: '%s'}
                filters: [{type: mapping, onError: %s, mappings: [{source: n, target: n, transforms: [{op: toInt}]}]}]
                output:
                  - {name: kept, type: file, path: '%s', append: true}
                  - {name: shown, type: file, path: /dev/stdout, format: jsonl}
                """;

        assertThat(printedBy(yaml.formatted(input, "fail", output()), "Module: mapping"))
                .isEmpty();
        assertThat(printedBy(yaml.formatted(input, "skip", input.resolve("a.jsonl")), "Module: output"))
                .isEmpty();
        assertThat(printedBy(yaml.formatted(input, "skip", output()), "Status: success"))
                .hasLineCount(20_000)
                .isEqualTo(Files.readString(output()));
    }

    private String printedBy(String yaml, String outcome) throws IOException {
        PrintStream own = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try {
            assertThat(Result.of("run", Files.writeString(folder.resolve("p.yaml"), yaml))
                            .err())
                    .contains(outcome);
        } finally {
            System.setOut(own);
        }
        return printed.toString(StandardCharsets.UTF_8);
    }

    @Test
    void printsItsProgressAndASummaryWithTheMarkers() throws IOException {
        Path file = pipeline(
                TWO_RECORDS,
                "",
                "filters: [{type: mapping, onError: log, mappings: [{source: n, target: n, transforms: [{op: toInt}]}]}]");

        Result result = Result.of("run", file);

        assertThat(result.out().lines().filter(line -> !line.startsWith("{")))
                .containsExactly(
                        "Loading pipeline configuration: " + file,
                        "✓ Configuration loaded successfully (format: yaml)",
                        "Executing pipeline...",
                        "✓ Pipeline executed successfully",
                        "  Status: success",
                        "  Records processed: 2",
                        "  Error markers: 1",
                        "    validation: 1",
                        "  Read: 2",
                        "  Delivered: 2",
                        "    output (file): 2");
        assertThat(result.exitCode()).isZero();
    }

    @Test
    void quietPrintsNothingWhenAllIsWell() throws IOException {
        assertThat(Result.of("-q", "run", pipeline(TWO_RECORDS, "", ""))).isEqualTo(new Result(0, "", ""));
        assertThat(output()).content().hasLineCount(2);
    }

    @Test
    void verboseWinsOverQuietForTheLogOnly() throws IOException {
        assertThat(Result.of("-q", "run", "-v", pipeline(TWO_RECORDS, "", "")).out())
                .contains("INFO  execution completed")
                .doesNotContain("✓");
    }

    @Test
    void malformedJsonNamesItsLine() throws IOException {
        assertFailed(
                Result.of("run", pipeline(TWO_RECORDS + "{\"n\": oops}\n", "", "")), "input", "in.jsonl", "line 3");
    }

    @Test
    void aMissingInputFileIsNamed() throws IOException {
        assertFailed(Result.of("run", pipeline(null, "", "")), "input", "in.jsonl: no such file");
    }

    @Test
    void aThrowingScriptFailsTheRun() throws IOException {
        String filters =
                "filters: [{type: script, script: 'function transform(r) { throw new Error(\"no \" + r.n) }'}]";

        assertFailed(Result.of("run", pipeline(TWO_RECORDS, "", filters)), "script", "p.yaml:4:", "no 1");
    }

    @Test
    void aMissingPipelineFileIsAParseError() {
        Result result = Result.of("run", folder.resolve("none.yaml"));

        assertThat(result.err())
                .startsWith("✗ Parse errors:\n")
                .contains("none.yaml: no such file")
                .hasLineCount(2);
        assertThat(result.exitCode()).isEqualTo(2);
    }

    @Test
    void unsetVariablesStopARunButNotValidation() throws IOException {
        Path file = pipeline(TWO_RECORDS, "", "description: ${UNSET_B} ${UNSET_A}");

        Result result = Result.of("run", file);

        assertThat(result.err()).isEqualTo("✗ unresolved environment variable(s): UNSET_A, UNSET_B\n");
        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(Result.of("validate", file).exitCode()).isZero();
    }

    @Test
    void onceIgnoresTheSchedule() throws IOException {
        assertThat(Result.of("run", "--once", pipeline(TWO_RECORDS, ", schedule: '@yearly'", ""))
                        .out())
                .contains("Records processed: 2");
    }

    @Test
    void aDisabledScheduleRunsOnlyDry() throws IOException {
        Path file = pipeline(TWO_RECORDS, ", schedule: '@yearly'", "enabled: false");

        Result refused = Result.of("run", file);
        Result dry = Result.of("run", file, "--dry-run");

        assertThat(refused.err()).startsWith("✗ Pipeline is disabled");
        assertThat(refused.exitCode()).isEqualTo(1);
        assertThat(dry.out())
                .containsSubsequence("Records processed: 2", "📋 Dry-Run Preview", "{\"n\":\"x\"}")
                .endsWith("Nothing was sent or written to the target system (dry-run mode)\n");
        assertThat(output()).doesNotExist();
    }
}

package io.github.camelcannectors.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However dead letters reach {@code --input}, they add to what their run delivered. */
class ReplayTest {
    private static final String DELIVERED = "{\"n\":1}";
    private static final String LOST = "{\"n\":2}";
    private static final String LETTER = "{\"deadLetter\":{},\"record\":" + LOST + "}\n";

    @TempDir
    Path folder;

    @BeforeEach
    void writeFiles() throws IOException {
        Files.writeString(folder.resolve("p.yaml"), """
                name: orders
                input: {type: file, path: orders.jsonl, dataField: orders}
                output: {type: file, path: '%s'}
                """.formatted(folder.resolve("out.jsonl")));
        Files.writeString(folder.resolve("out.jsonl"), DELIVERED + "\n");
        Files.writeString(folder.resolve("dead.jsonl"), LETTER);
        Files.writeString(folder.resolve("wide.jsonl"), LETTER, UTF_16);
        compress("dead.jsonl.gz", LETTER);
    }

    private void compress(String name, String text) throws IOException {
        try (OutputStream file = new GZIPOutputStream(Files.newOutputStream(folder.resolve(name)))) {
            file.write(text.getBytes(UTF_8));
        }
    }

    private List<String> outputAfter(String input) throws IOException {
        Result result = Result.of("run", folder.resolve("p.yaml"), "--input", input);
        assertThat(result.exitCode()).as(result.err()).isZero();
        return Files.readAllLines(folder.resolve("out.jsonl"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"dead.jsonl", "dead.jsonl.gz", "dea*.jsonl", "wide.jsonl"})
    void fromBesideThePipeline(String input) throws IOException {
        assertThat(outputAfter(input)).containsExactly(DELIVERED, LOST);
    }

    @Test
    void fromStandardInput() throws IOException {
        InputStream original = System.in;
        System.setIn(new ByteArrayInputStream(LETTER.getBytes(UTF_8)));
        try {
            assertThat(outputAfter("-")).containsExactly(DELIVERED, LOST);
        } finally {
            System.setIn(original);
        }
    }

    @Test
    void aFileOfOtherRecordsReplacesTheOutput() throws IOException {
        compress("other.jsonl.gz", "{\"orders\":[" + LOST + "]}");

        assertThat(outputAfter("other.jsonl.gz")).containsExactly(LOST);
    }
}

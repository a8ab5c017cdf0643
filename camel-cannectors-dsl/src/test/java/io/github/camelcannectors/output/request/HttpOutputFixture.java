package io.github.camelcannectors.output.request;

import io.github.camelcannectors.pipeline.Pipelines;
import io.github.camelcannectors.pipeline.RunSettings;
import io.github.camelcannectors.run.RunResult;
import io.github.camelcannectors.transport.http.LoopbackServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code httpRequest} on records from a file, against two servers. */
abstract class HttpOutputFixture {
    static final String THREE = "{'n':1} {'n':2} {'n':3}";

    final LoopbackServer api = new LoopbackServer();
    final LoopbackServer tokens = new LoopbackServer();

    @TempDir
    Path directory;

    @AfterEach
    void stopServers() throws IOException {
        api.close();
        tokens.close();
    }

    static Stream<String[]> table(String lines) {
        return lines.lines().map(line -> line.split(" +\\| +"));
    }

    Map<String, String> variables() {
        return Map.of("API", api.url(), "TOKENS", tokens.url(), "DIR", directory.toString(), "SECRET", "a+b c/d");
    }

    /** @param records JSON objects between spaces, in which single quotes stand for double ones */
    RunResult run(String keys, String records, String topLevel, RunSettings settings) {
        try {
            Files.writeString(
                    directory.resolve("in.jsonl"), records.replace('\'', '"').replace(' ', '\n'));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String endpoint = keys.contains("endpoint:") ? "" : "endpoint: '${API}/o', ";
        String yaml = "name: orders\ninput: {type: file, path: '${DIR}/in.jsonl'}\n" + topLevel
                + "\noutput: {type: httpRequest, " + endpoint + keys + "}";
        return Pipelines.run(yaml, variables(), settings);
    }

    RunResult run(String keys, String records) {
        return run(keys, records, "", RunSettings.ONCE);
    }

    /** Such as {@code ok 2/1}: the outcome, then the records that were delivered and those that failed. */
    static String counts(RunResult result) {
        return (result.failure() == null ? "ok " : "failed ") + result.processed() + "/" + result.failed();
    }

    String sent() {
        return String.join("; ", api.lines()).replace('"', '\'');
    }
}

package io.github.camelcannectors.pipeline;

import io.github.camelcannectors.run.RunResult;
import io.github.camelcannectors.transport.sql.TestDatabase;
import io.github.camelcannectors.value.Json;
import io.github.camelcannectors.value.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Pipelines with a database at one end, and a file of JSON lines at the other. */
record DatabasePipelines(Path folder, TestDatabase database) {
    private static final String FILE_INPUT = "input: {type: file, path: '${IN}'}\n";
    private static final String FILE_OUTPUT = "output: {type: file, append: false, path: '${OUT}'}\n";

    /** The keys go into a flow mapping. */
    RunResult read(String name, String keys, String filters) {
        return run(
                "name: " + name + "\ninput: " + module("database", keys) + "\nfilters: [" + filters + "]\n"
                        + FILE_OUTPUT,
                RunSettings.ONCE);
    }

    RunResult write(List<String> records, String keys, RunSettings settings) {
        give(records);
        return run("name: p\n" + FILE_INPUT + "output: " + module("database", keys), settings);
    }

    RunResult call(List<String> records, String keys) {
        give(records);
        return run(
                "name: p\n" + FILE_INPUT + "filters: [" + module("sql_call", keys) + "]\n" + FILE_OUTPUT,
                RunSettings.ONCE);
    }

    static String module(String type, String keys) {
        return "{type: " + type + ", connectionStringRef: '${DB}', " + keys + "}";
    }

    RunResult run(String yaml, RunSettings settings) {
        return Pipelines.run(
                yaml,
                Map.of(
                        "DB",
                        database.connectionString(),
                        "IN",
                        folder.resolve("in.jsonl").toString(),
                        "OUT",
                        folder.resolve("out.jsonl").toString()),
                settings);
    }

    private void give(List<String> records) {
        try {
            Files.write(folder.resolve("in.jsonl"), records);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Map<String, Object>> output() {
        try {
            return Files.readAllLines(folder.resolve("out.jsonl")).stream()
                    .map(line -> Values.asObject(Json.parse(line)))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Object> output(String field) {
        return output().stream().map(record -> record.get(field)).toList();
    }

    static List<String> numbered(int count) {
        return new ArrayList<>(IntStream.rangeClosed(1, count)
                .mapToObj(n -> "{\"n\": " + n + "}")
                .toList());
    }
}

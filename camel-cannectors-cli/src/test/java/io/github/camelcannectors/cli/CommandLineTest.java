package io.github.camelcannectors.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
    private static final String PIPELINE = """
            name: p
            input: {type: file, path: in.json}
            filters:
              - {type: loop, field: lines, itemName: line, filters: [{type: set, target: line.a, value: 1}]}
            output: {type: file, path: out.json}
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                  | 0 | Commands:
            --help              | 0 | Commands:
            help run            | 0 | --dry-run
            run -h              | 0 | --dry-run
            version             | 0 | Build Date:
            rnu p.yaml          | 3 | ✗ Unknown command "rnu"; did you mean "run"?
            run p.yaml --dryrun | 3 | ✗ Unknown option "--dryrun"; did you mean "--dry-run"?
            graph a.yaml b.yaml | 3 | ✗ Unexpected argument "b.yaml"
            run                 | 3 | ✗ Missing required parameter
            eval                | 3 | ✗ Give exactly one of
            """)
    void explainsItself(String line, int exitCode, String text) {
        Result result = line.isEmpty() ? Result.of() : Result.of((Object[]) line.split(" ", -1));

        assertThat(exitCode == 0 ? result.out() : result.err()).contains(text);
        assertThat(result.exitCode()).isEqualTo(exitCode);
    }

    @Test
    void validatesEveryFileAndPointsAtABadKey(@TempDir Path folder) throws IOException {
        Path bad = Files.writeString(folder.resolve("bad.yaml"), PIPELINE.replace("filters:\n", "filtres:\n"));
        Path good = Files.writeString(folder.resolve("good.yaml"), PIPELINE);

        assertThat(Result.of("validate", bad, good))
                .isEqualTo(new Result(1, """
                Validating configuration: %s
                Validating configuration: %s
                ✓ Configuration is valid (format: yaml)
                """.formatted(bad, good), """
                ✗ Validation errors:
                  %s:3:1: filtres: unknown key "filtres"
                  filtres:
                  ^^^^^^^ did you mean "filters"?
                """.formatted(bad)));
    }

    @Test
    void badSyntaxIsAParseErrorWithItsPlace(@TempDir Path folder) throws IOException {
        Result result = Result.of("validate", Files.writeString(folder.resolve("p.json"), "{\n  \"name\": p\n}"));

        assertThat(result.err()).startsWith("✗ Parse errors:\n").contains("p.json:2:");
        assertThat(result.exitCode()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --jsonlogic  | {"var": "n"}    | [{"n": 1}, {"n": "<é>"}] | 0 | 1;"<é>"; |
            --jsonlogic  | {"var": ""}     | 5 null                   | 0 | 5;null;  |
            --expression | n * 2           | {"n": 1} {"n": 2}        | 0 | 2;4;     |
            --expression | n * 2           | {"n": 1} {"n": "a"}      | 3 | 2;       | ✗ record 2 (line 1)
            --expression | n               | [3]                      | 3 |          | expected an object
            --expression | n +             | {}                       | 1 |          | ✗ Invalid expression
            --jsonlogic  | {"var"          | {}                       | 1 |          | ✗ Invalid rule
            --expression | n               | [{"n": 1},               | 2 | 1;       | ✗ standard input: line 1
            """)
    void evaluatesEachRecord(String language, String source, String input, int exitCode, String out, String err) {
        Result result = Result.withInput(input, "eval", language, source);

        assertThat(result.out().replace('\n', ';')).isEqualTo(out == null ? "" : out);
        assertThat(result.err()).contains(err == null ? "" : err);
        assertThat(result.exitCode()).isEqualTo(exitCode);
    }
}

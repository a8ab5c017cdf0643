package io.github.camelcannectors.cli;

import static io.github.camelcannectors.transport.http.LoopbackServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelcannectors.transport.http.LoopbackServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Paging that ends on a guess says so. */
class PagingWarningsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    offset | 'm': 'many'        | true
                    offset | 'meta': {'m': 45}  | true
                    offset | 'm': 1             | false
                    cursor | 'm': {'next': 'a'} | true
                    cursor | 'm': true          | true
                    cursor | 'm': false         | false
                    cursor | 'm': ''            | false
                    cursor | 'm': null          | false
                    """)
    void warnsWhereThereMayBeMore(String type, String marker, boolean warns, @TempDir Path folder) throws IOException {
        try (LoopbackServer server = new LoopbackServer()) {
            server.answer(request -> json("{'data': [{'n': 1}], " + marker + "}"));
            Path pipeline = Files.writeString(
                    folder.resolve("p.yaml"), """
                    name: paging
                    input:
                      type: httpPolling
                      endpoint: http://127.0.0.1:%d/
                      pagination: {type: %s, param: p, limitParam: l, totalField: m, nextCursorField: m}
                    output: {type: file, path: '%s'}
                    """.formatted(server.port(), type, folder.resolve("out.jsonl")));

            Result result = Result.of("run", pipeline);

            assertThat(result.exitCode()).as(result.err()).isZero();
            assertThat((result.out() + result.err()).contains("there may be more"))
                    .isEqualTo(warns);
        }
    }
}

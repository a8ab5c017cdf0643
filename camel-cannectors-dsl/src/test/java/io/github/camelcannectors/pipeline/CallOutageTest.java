package io.github.camelcannectors.pipeline;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.post;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelcannectors.run.RunResult;
import io.github.camelcannectors.transport.soap.SoapServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When the records that a call filter loses make a run incomplete. */
class CallOutageTest {
    @RegisterExtension
    static final SoapServer SERVER = new SoapServer();

    private static final String CALL =
            "{type: soap_call, endpoint: '${URL}/{{ record.status }}', operation: Get, body: '<Get>{{ record.status }}</Get>', onError: %s}";

    /** Each record names the status that it gets. One written - has none, so its request cannot be rendered. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200 503   | skip | %s | false
            503 503 200 | skip | %s | false
            503 200   | skip | %s | true
            503 - 200 | skip | %s | true
            200 400   | skip | %s | true
            200 503   | log  | %s | true
            200 503   | fail | {type: loop, field: items, itemName: item, onError: skip, filters: [%s]} | false
            200 503   | fail | {type: condition, expression: "true", onError: skip, then: [%s]}         | true
            """)
    void onlyAnOutageThatCostsARecordCounts(
            String statuses, String onError, String enclosing, boolean complete, @TempDir Path directory)
            throws IOException {
        for (int status : List.of(200, 400, 503)) {
            SERVER.stubFor(
                    post("/" + status).willReturn(aResponse().withStatus(status).withBody("<R/>")));
        }
        Files.write(
                directory.resolve("in.jsonl"),
                Stream.of(statuses.split(" "))
                        .map(status -> status.equals("-") ? "{}" : "{\"items\":[1],\"status\":" + status + "}")
                        .toList());

        RunResult result = Pipelines.run(
                """
                name: outage
                input: {type: file, path: "${DIR}/in.jsonl"}
                filters: [%s]
                output: {type: file, path: "${DIR}/out.jsonl"}
                """.formatted(enclosing.formatted(CALL.formatted(onError))),
                Map.of("URL", SERVER.address(), "DIR", directory.toString()));

        assertThat(result.failure()).isNull();
        assertThat(result.isComplete()).isEqualTo(complete);
    }
}

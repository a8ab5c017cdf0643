package io.github.camelcannectors.cli.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelcannectors.value.Json;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a": 1, "b": 2}   | {"b": 2.0, "a": 1}   |
            {"a": "<any>"}     | {"a": [null]}        |
            {"a": "<any>"}     | {}                   | r.a is missing; - "<any>"
            {"a": 1}           | {"a": "<any>"}       | r.a; - 1; + "<any>"
            {"a": null}        | {}                   | r.a is missing; - null
            {}                 | {"a.b": 1}           | r["a.b"] is not expected; + 1
            {"a": {"b": 1}}    | {"a": {"b": "1"}}    | r.a.b; - 1; + "1"
            9007199254740993   | 9007199254740992     | r; - 9007199254740993; + 9007199254740992
            [1, 2, 3]          | [2, 3]               | r[0] is missing; - 1
            [1, 3]             | [1, 2, 3]            | r[1] is not expected; + 2
            [1, 2]             | [2, 1]               | r[0]; - 1; + 2; r[1]; - 2; + 1
            []                 | {}                   | r; - []; + {}
            """)
    void namesEachPlaceThatDiffers(String expected, String actual, String lines) {
        assertThat(Diff.between("r", Json.parse(expected), Json.parse(actual)))
                .map(String::strip)
                .isEqualTo(lines == null ? List.of() : List.of(lines.split("; ", -1)));
    }

    @Test
    void comparesTimesAndBytesAsTheirJson() {
        List<Object> actual = List.of(ZonedDateTime.parse("2026-05-06T07:08:09Z"), new byte[] {1, 2, 3});

        assertThat(Diff.between("r", List.of("2026-05-06T07:08:09Z", "AQID"), actual))
                .isEmpty();
    }

    @Test
    void countsTheDifferencesThatItDoesNotShow() {
        assertThat(Diff.between("r", Collections.nCopies(25, 1L), Collections.nCopies(25, 2L)))
                .endsWith("and 5 more differences");
    }
}

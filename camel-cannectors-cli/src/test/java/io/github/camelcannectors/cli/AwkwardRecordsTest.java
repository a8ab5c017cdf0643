package io.github.camelcannectors.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Values that other record pipelines are known to get wrong. */
class AwkwardRecordsTest {
    @Test
    void filtersGetThemRight(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("t.yaml"), """
                tests:
                  - name: the year is the calendar's, not the week's
                    filters: [{type: mapping, mappings: [{source: at, target: at, transforms: [{op: dateFormat, format: YYYY-MM-DD}]}]}]
                    records: [{at: "2024-12-31T09:00:00Z"}, {at: "2027-01-01T09:00:00Z"}]
                    expect: [{at: "2024-12-31"}, {at: "2027-01-01"}]
                  - name: a path passes over a key with a dot
                    filters:
                      - {type: mapping, mappings: [{source: box.kg, target: read}]}
                      - {type: remove, target: box.kg}
                    records: [{box.kg: 1, box: {kg: 2}}]
                    expect: [{box.kg: 1, box: {}, read: 2}]
                  - name: an expression reaches that key
                    filters: [{type: condition, expression: '$env["box.kg"] == 1', else: [{type: drop}]}]
                    records: [{box.kg: 1}, {box: {kg: 1}}]
                    expect: [{box.kg: 1}]
                  - name: so does a template
                    template: '{{ record["box.kg"] }}'
                    record: {box.kg: 1, box: {kg: 2}}
                    expect: "1"
                """);

        assertThat(Result.of("test", file).out()).isEqualTo("4 passed, 0 failed\n");
    }
}

package io.github.camelcannectors.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelcannectors.value.Values;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The rules and records that the benchmarks use, as the plain maps and lists that Jackson gives any application. */
final class Samples {
    static final ObjectMapper MAPPER = new ObjectMapper();

    private Samples() {}

    static List<?> orders() throws IOException {
        return MAPPER.readValue(Samples.class.getResource("/orders.json"), List.class);
    }

    static Map<?, ?> rules() throws IOException {
        return MAPPER.readValue(Samples.class.getResource("/rules.json"), Map.class);
    }

    static void requireEqual(String contestant, Object actual, Object expected) {
        if (!Values.equal(actual, expected)) {
            throw new IllegalStateException(contestant + " gives " + actual + " instead of " + expected);
        }
    }
}

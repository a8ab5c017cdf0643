package io.github.camelcannectors.transport.http;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What authenticates one attempt: a header or a query parameter.
 *
 * @param fields what templates see as {@code auth}; null unless it comes from a token endpoint
 */
record Credential(
        boolean inQuery,
        String name,
        String value,
        @Nullable Map<String, @Nullable Object> fields) {
    static Credential authorization(String value) {
        return new Credential(false, Headers.AUTHORIZATION, value, null);
    }

    static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }

    Request applyTo(Request request) {
        return inQuery ? request.withParameters(Map.of(name, value)) : request.withHeader(name, value);
    }

    @Override
    public String toString() {
        return name;
    }
}

package io.github.camelcannectors.builder;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys of the modules that send HTTP requests. */
public interface HttpKeys<S> {
    S with(String key, @Nullable Object value);

    S with(String key, String innerKey, @Nullable Object value);

    default S method(String method) {
        return with("method", method);
    }

    default S header(String name, String template) {
        return with("headers", name, template);
    }

    default S queryParam(String name, String template) {
        return with("queryParams", name, template);
    }

    default S body(String template) {
        return with("body", template);
    }

    default S timeout(Duration timeout) {
        return with("timeoutMs", timeout.toMillis());
    }

    /** How often a request is sent again after its first try. */
    default S retries(int retries) {
        return with("retry", "maxAttempts", retries);
    }

    default S bearerToken(String token) {
        return with("authentication", Map.of("type", "bearer", "credentials", Map.of("token", token)));
    }

    default S basicAuthentication(String username, String password) {
        return with(
                "authentication",
                Map.of("type", "basic", "credentials", Map.of("username", username, "password", password)));
    }
}

package io.github.camelcannectors.builder;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys of the modules that run SQL. */
public interface SqlKeys<S> {
    S with(String key, @Nullable Object value);

    /** The first is {@code $1}. */
    default S parameters(String... expressions) {
        return with("parameters", List.of(expressions));
    }

    default S timeout(Duration timeout) {
        return with("timeoutMs", timeout.toMillis());
    }
}

package io.github.camelcannectors.builder;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An entry of a {@code mapping} filter. */
public final class MappingEntry extends Spec<MappingEntry> {
    MappingEntry() {}

    /** Adds transforms that need no settings, such as {@code trim}. */
    public MappingEntry transform(String... operations) {
        return append(
                "transforms",
                Stream.of(operations).map(operation -> Map.of("op", operation)).toList());
    }

    /** Adds a transform with settings, such as {@code pattern} for {@code replace}. */
    public MappingEntry transform(String operation, Map<String, ?> settings) {
        Map<String, Object> transform = new LinkedHashMap<>(settings);
        transform.put("op", operation);
        return append("transforms", List.of(transform));
    }

    /** The value for a source that is absent or null. */
    public MappingEntry orElse(@Nullable Object value) {
        return with("onMissing", "useDefault").with("defaultValue", value);
    }
}

package io.github.camelcannectors.filter.script;

import io.github.camelcannectors.value.Numbers;
import io.github.camelcannectors.value.Values;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Values that JavaScript cannot hold: a script reads a long fraction as the nearest double, and a time or binary data as
 * text. Where such a stand-in comes back under the key that it was read from, the original takes its place again.
 */
final class StandIns {
    private record Place(String key, Object standIn) {}

    /** Empty where several originals have one stand-in. */
    private final Map<Place, Optional<Object>> originals = new HashMap<>();

    /** The stand-in of a value, or null when it needs none. It is not for {@link LongNumbers}. */
    static @Nullable Object of(@Nullable Object value) {
        if (value instanceof Number number) {
            return value instanceof BigDecimal ? Numbers.of(number.doubleValue()) : null;
        }
        boolean plain = value == null || value instanceof String || value instanceof Boolean;
        return plain || Values.asObject(value) != null || Values.asList(value) != null ? null : Values.text(value);
    }

    void note(String key, Object standIn, Object original) {
        originals.merge(
                new Place(key, standIn),
                Optional.of(original),
                (known, other) -> known.isPresent() && Values.equal(known.get(), original) ? known : Optional.empty());
    }

    /** The original of a scalar, or the scalar itself. {@code previous} is what its place held before the call. */
    Object restore(String key, Object scalar, @Nullable Object previous) {
        if (previous != null && (scalar.equals(previous) || scalar.equals(of(previous)))) {
            return previous;
        }
        return originals.getOrDefault(new Place(key, scalar), Optional.empty()).orElse(scalar);
    }
}

package io.github.camelcannectors.cli.testing;

import io.github.camelcannectors.cli.diff.Difference;
import io.github.camelcannectors.value.Json;
import io.github.camelcannectors.value.Values;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares two values as JSON, and lists the places where they differ. */
final class Diff {
    private static final String ANY = "<any>";
    private static final int MAX_PLACES = 20;
    private static final int MAX_VALUE_LENGTH = 300;

    private Diff() {}

    /** For each place its path, {@code -} with what was expected and {@code +} with what came; empty for a match. */
    static List<String> between(String root, @Nullable Object expected, @Nullable Object actual) {
        List<Difference> differences = Difference.between(
                root, expected, actual, (wanted, found) -> ANY.equals(wanted) || Values.equal(wanted, asJson(found)));
        List<String> lines = new ArrayList<>();
        differences.stream().limit(MAX_PLACES).forEach(difference -> lines.addAll(describe(difference)));
        if (differences.size() > MAX_PLACES) {
            lines.add("and " + (differences.size() - MAX_PLACES) + " more differences");
        }
        return lines;
    }

    private static List<String> describe(Difference place) {
        String expected = "  - " + show(place.before());
        String actual = "  + " + show(place.after());
        return switch (place.kind()) {
            case REMOVED -> List.of(place.path() + " is missing", expected);
            case ADDED -> List.of(place.path() + " is not expected", actual);
            case CHANGED -> List.of(place.path(), expected, actual);
        };
    }

    /** A test file can spell a time or binary data only as the text that an output would send. */
    private static @Nullable Object asJson(@Nullable Object value) {
        return value instanceof ZonedDateTime || value instanceof byte[] ? Json.parse(Json.text(value)) : value;
    }

    static String show(@Nullable Object value) {
        String text = Json.verbatim(value);
        return value instanceof String || text.length() <= MAX_VALUE_LENGTH
                ? text
                : text.substring(0, MAX_VALUE_LENGTH) + "…";
    }
}

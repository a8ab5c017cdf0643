package io.github.camelcannectors.cli.testing;

import io.github.camelcannectors.value.Json;
import io.github.camelcannectors.value.Values;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compares two values as JSON, and lists the places where they differ. */
final class Diff {
    private static final String ANY = "<any>";
    private static final int MAX_PLACES = 20;
    private static final int MAX_VALUE_LENGTH = 300;

    private final List<String> lines = new ArrayList<>();
    private int places;

    private Diff() {}

    /** For each place its path, {@code -} with what was expected and {@code +} with what came; empty for a match. */
    static List<String> between(String root, @Nullable Object expected, @Nullable Object actual) {
        Diff diff = new Diff();
        diff.compare(root, expected, actual);
        if (diff.places > MAX_PLACES) {
            diff.lines.add("and " + (diff.places - MAX_PLACES) + " more differences");
        }
        return diff.lines;
    }

    private void compare(String path, @Nullable Object expected, @Nullable Object actual) {
        if (expected instanceof Map<?, ?> wanted && actual instanceof Map<?, ?> found) {
            compareObjects(path, wanted, found);
        } else if (expected instanceof List<?> wanted && actual instanceof List<?> found) {
            compareLists(path, wanted, found);
        } else if (!ANY.equals(expected) && !Values.equal(expected, asJson(actual))) {
            report(path, "- " + show(expected), "+ " + show(actual));
        }
    }

    private void compareObjects(String path, Map<?, ?> expected, Map<?, ?> actual) {
        expected.forEach((key, value) -> {
            if (actual.containsKey(key)) {
                compare(member(path, key), value, actual.get(key));
            } else {
                report(member(path, key) + " is missing", "- " + show(value));
            }
        });
        actual.forEach((key, value) -> {
            if (!expected.containsKey(key)) {
                report(member(path, key) + " is not expected", "+ " + show(value));
            }
        });
    }

    /** Lines the lists up first, so that one dropped record is one difference and not one for each that follows. */
    private void compareLists(String path, List<?> expected, List<?> actual) {
        int wanted = 0;
        int found = 0;
        while (wanted < expected.size() || found < actual.size()) {
            int surplus = (actual.size() - found) - (expected.size() - wanted);
            if (surplus == 0
                    || (wanted < expected.size()
                            && found < actual.size()
                            && matches(expected.get(wanted), actual.get(found)))) {
                if (surplus == 0) {
                    compare(path + "[" + wanted + "]", expected.get(wanted), actual.get(found));
                }
                wanted++;
                found++;
            } else if (surplus < 0) {
                report(path + "[" + wanted + "] is missing", "- " + show(expected.get(wanted++)));
            } else {
                report(path + "[" + found + "] is not expected", "+ " + show(actual.get(found++)));
            }
        }
    }

    private static boolean matches(@Nullable Object expected, @Nullable Object actual) {
        return between("", expected, actual).isEmpty();
    }

    /** A test file can spell a time or binary data only as the text that an output would send. */
    private static @Nullable Object asJson(@Nullable Object value) {
        return value instanceof ZonedDateTime || value instanceof byte[] ? Json.parse(Json.text(value)) : value;
    }

    private static String member(String path, Object key) {
        String name = key.toString();
        boolean plain =
                !name.isEmpty() && name.chars().allMatch(each -> Character.isLetterOrDigit(each) || each == '_');
        return plain ? path + "." + name : path + "[" + Json.verbatim(name) + "]";
    }

    private void report(String place, String... sides) {
        if (++places <= MAX_PLACES) {
            lines.add(place);
            for (String side : sides) {
                lines.add("  " + side);
            }
        }
    }

    static String show(@Nullable Object value) {
        String text = Json.verbatim(value);
        return value instanceof String || text.length() <= MAX_VALUE_LENGTH
                ? text
                : text.substring(0, MAX_VALUE_LENGTH) + "…";
    }
}

package io.github.camelcannectors.cli.diff;

import io.github.camelcannectors.value.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** One place where two values differ. The side that lacks the place is null. */
public record Difference(
        Kind kind,
        String path,
        @Nullable Object before,
        @Nullable Object after) {
    /** What became of the place. */
    public enum Kind {
        REMOVED,
        ADDED,
        CHANGED
    }

    /**
     * Compares objects and lists part by part.
     *
     * @param root starts each path, and may be empty
     * @param same decides for all other values
     */
    public static List<Difference> between(
            String root,
            @Nullable Object before,
            @Nullable Object after,
            BiPredicate<@Nullable Object, @Nullable Object> same) {
        Comparison comparison = new Comparison(same, new ArrayList<>());
        comparison.compare(root, before, after);
        return comparison.found();
    }

    private record Comparison(BiPredicate<@Nullable Object, @Nullable Object> same, List<Difference> found) {
        void compare(String path, @Nullable Object before, @Nullable Object after) {
            if (before instanceof Map<?, ?> old && after instanceof Map<?, ?> now) {
                compareObjects(path, old, now);
            } else if (before instanceof List<?> old && after instanceof List<?> now) {
                compareLists(path, old, now);
            } else if (!same.test(before, after)) {
                found.add(new Difference(Kind.CHANGED, path, before, after));
            }
        }

        private void compareObjects(String path, Map<?, ?> before, Map<?, ?> after) {
            before.forEach((key, value) -> {
                if (after.containsKey(key)) {
                    compare(member(path, key), value, after.get(key));
                } else {
                    found.add(new Difference(Kind.REMOVED, member(path, key), value, null));
                }
            });
            after.forEach((key, value) -> {
                if (!before.containsKey(key)) {
                    found.add(new Difference(Kind.ADDED, member(path, key), null, value));
                }
            });
        }

        /** Lines the lists up first, so that one dropped item is one difference and not one for each that follows. */
        private void compareLists(String path, List<?> before, List<?> after) {
            int old = 0;
            int now = 0;
            while (old < before.size() || now < after.size()) {
                int surplus = (after.size() - now) - (before.size() - old);
                if (surplus == 0) {
                    compare(path + "[" + old + "]", before.get(old++), after.get(now++));
                } else if (old < before.size()
                        && now < after.size()
                        && between("", before.get(old), after.get(now), same).isEmpty()) {
                    old++;
                    now++;
                } else if (surplus < 0) {
                    found.add(new Difference(Kind.REMOVED, path + "[" + old + "]", before.get(old++), null));
                } else {
                    found.add(new Difference(Kind.ADDED, path + "[" + now + "]", null, after.get(now++)));
                }
            }
        }

        private static String member(String path, Object key) {
            String name = key.toString();
            if (name.isEmpty() || !name.chars().allMatch(each -> Character.isLetterOrDigit(each) || each == '_')) {
                return path + "[" + Json.verbatim(name) + "]";
            }
            return path.isEmpty() ? name : path + "." + name;
        }
    }
}

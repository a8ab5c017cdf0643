package io.github.camelcannectors.filter.script;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.value.Numbers;
import io.github.camelcannectors.value.Text;
import io.github.camelcannectors.value.Values;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The numbers from 2^53 up that a script has read, each as the nearest double. Where such a double comes back, it gets
 * its digits again. They are mostly ids, so a double that stands for several of them is refused and never guessed at.
 */
final class LongNumbers {
    private static final int MAX_EARLIER = 65_536;

    /** The numbers behind one double: one, or two of several. */
    private record Originals(Number first, @Nullable Number rival) {
        Originals and(Originals other) {
            if (rival != null) {
                return this;
            }
            return Numbers.equal(first, other.first) ? other : new Originals(first, other.first);
        }
    }

    private final Script script;

    /** What this call has read, and the same by the keys that it stood under. */
    private final Map<Double, Originals> current = new HashMap<>();

    private final Map<Double, Map<String, Originals>> byKey = new HashMap<>();

    /** What earlier calls have read and the script's globals may still hold, from the least recently used. */
    private final Map<Double, Originals> earlier = new LinkedHashMap<>(16, 0.75f, true);

    LongNumbers(Script script) {
        this.script = script;
    }

    static boolean isLong(@Nullable Object value) {
        return value instanceof Number number && Math.abs(number.doubleValue()) >= Numbers.EXACT_DOUBLE_BOUND;
    }

    void beginCall() {
        if (current.isEmpty()) {
            return;
        }
        if (script.needs().state()) {
            current.forEach((nearest, originals) -> earlier.merge(nearest, originals, Originals::and));
            while (earlier.size() > MAX_EARLIER) {
                earlier.remove(earlier.keySet().iterator().next());
            }
        }
        current.clear();
        byKey.clear();
    }

    void note(String key, Number number) {
        Originals original = new Originals(number, null);
        current.merge(number.doubleValue(), original, Originals::and);
        byKey.computeIfAbsent(number.doubleValue(), nearest -> new HashMap<>()).merge(key, original, Originals::and);
    }

    /** Whether this call has read two numbers as one double. */
    boolean hasRivals() {
        return !current.isEmpty() && current.values().stream().anyMatch(originals -> originals.rival() != null);
    }

    /** The number that a double in the result stands for. {@code previous} is what its place held before the call. */
    Number restore(String key, Double nearest, @Nullable Object previous) {
        Originals originals = inThisCall(key, nearest);
        Originals older = earlier.get(nearest);
        // A record's own number in its own place, as after {...record}, is no leftover of another record.
        if (older != null && (originals == null || !Values.equal(originals.first(), previous))) {
            originals = originals == null ? older : originals.and(older);
        }
        if (originals == null) {
            return nearest;
        }
        Number rival = originals.rival();
        if (rival != null) {
            throw new CannectorsException("the number under " + Text.quote(key) + " could be "
                    + Numbers.text(originals.first()) + " or " + Numbers.text(rival)
                    + ", which JavaScript cannot tell apart; leave such numbers in their objects,"
                    + " or make them text first, with toString in a mapping");
        }
        return originals.first();
    }

    /** Rivals under different keys are told apart by the key, unless the script names both, and so may exchange them. */
    private @Nullable Originals inThisCall(String key, Double nearest) {
        Originals all = current.get(nearest);
        Map<String, Originals> keys = byKey.getOrDefault(nearest, Map.of());
        Originals own = keys.get(key);
        if (all == null || all.rival() == null || own == null) {
            return all;
        }
        if (isNamed(key)) {
            for (Map.Entry<String, Originals> other : keys.entrySet()) {
                own = isNamed(other.getKey()) ? own.and(other.getValue()) : own;
            }
        }
        return own;
    }

    private boolean isNamed(String key) {
        return Pattern.compile("(?<!\\w)" + Pattern.quote(key) + "(?!\\w)")
                .matcher(script.source().getCharacters())
                .find();
    }
}

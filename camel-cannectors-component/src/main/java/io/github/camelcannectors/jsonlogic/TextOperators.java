package io.github.camelcannectors.jsonlogic;

import static io.github.camelcannectors.jsonlogic.Operator.atLeast;
import static io.github.camelcannectors.jsonlogic.Operator.between;
import static io.github.camelcannectors.jsonlogic.Operator.exactly;

import io.github.camelcannectors.value.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The operators on text. Positions count code points, and separators are literal. */
final class TextOperators {
    static final List<Operator> TABLE = List.of(
            new Operator("cat", atLeast(0).spread(), TextOperators::concatenate),
            new Operator("substr", between(2, 3), TextOperators::substr),
            new Operator(
                    "trim",
                    between(1, 3),
                    call -> onText(call, TextOperators::characters, TextOperators::side, TextOperators::trim)),
            new Operator(
                    "split",
                    exactly(3),
                    call -> onText(call, TextOperators::separator, Coercion::index, TextOperators::piece)),
            new Operator(
                    "string_to_array",
                    exactly(2),
                    call -> onText(call, TextOperators::separator, TextOperators::pieces)),
            new Operator("join", exactly(2), TextOperators::join),
            new Operator(
                    "substring",
                    between(2, 3),
                    call -> onText(call, Coercion::index, TextOperators::end, TextOperators::substring)),
            new Operator(
                    "case", exactly(2), call -> onText(call, TextOperators::letterCase, TextOperators::changeCase)),
            new Operator(
                    "replace",
                    exactly(3),
                    call -> onText(call, Coercion::text, Coercion::text, TextOperators::replace)),
            new Operator("startsWith", exactly(2), call -> affix(call, String::startsWith)),
            new Operator("endsWith", exactly(2), call -> affix(call, String::endsWith)));

    /** What a piece costs beside its characters, in members of an array. */
    private static final int MEMBERS_PER_PIECE = 3;

    private static final int TYPICAL_LENGTH = 64;
    private static final int CASE_PIECE_LENGTH = 1024;

    private enum Side {
        ALL,
        LEFT,
        RIGHT
    }

    private enum LetterCase {
        UPPER,
        LOWER
    }

    private interface WithOption<A> {
        Object apply(String text, A option, Evaluation run);
    }

    private interface WithOptions<A, B> {
        @Nullable
        String apply(String text, A first, B second, Evaluation run);
    }

    private TextOperators() {}

    /** An operator whose subject is text. Its option is checked even when the subject is null, which gives null. */
    private static <A> Node onText(Call call, Function<@Nullable Object, A> prepare, WithOption<A> function) {
        Node subject = call.node(0);
        Call.Option<A> option = call.option(1, prepare);
        return call.compute((data, run) -> {
            String text = Coercion.textOrNull(subject.value(data, run));
            A prepared = option.get(data, run);
            return text == null ? null : function.apply(text, prepared, run);
        });
    }

    private static <A, B> Node onText(
            Call call,
            Function<@Nullable Object, A> prepareFirst,
            Function<@Nullable Object, B> prepareSecond,
            WithOptions<A, B> function) {
        Node subject = call.node(0);
        Call.Option<A> firstOption = call.option(1, prepareFirst);
        Call.Option<B> secondOption = call.option(2, prepareSecond);
        return call.compute((data, run) -> {
            String text = Coercion.textOrNull(subject.value(data, run));
            A first = firstOption.get(data, run);
            B second = secondOption.get(data, run);
            return text == null ? null : function.apply(text, first, second, run);
        });
    }

    private static Node affix(Call call, BiPredicate<String, String> matches) {
        Node subject = call.node(0);
        Call.Option<String> option = call.option(1, Coercion::text);
        return call.compute((data, run) -> {
            String text = Coercion.textOrNull(subject.value(data, run));
            String affix = option.get(data, run);
            return text != null && matches.test(text, affix);
        });
    }

    private static Node concatenate(Call call) {
        if (call.isSpread()) {
            return call.onValues((values, data, run) -> joined(values, "", value -> looseText(value, run, 0), run));
        }
        Node[] parts = call.nodes();
        return call.compute((data, run) -> {
            String[] texts = new String[parts.length];
            for (int index = 0; index < parts.length; index++) {
                Object value = parts[index].value(data, run);
                texts[index] = run.keep(value instanceof String text ? text : looseText(value, run, 0));
            }
            return String.join("", texts);
        });
    }

    /** The text of {@code cat} and {@code substr}: null is empty, and an array is its elements with commas. */
    private static String looseText(@Nullable Object value, Evaluation run, int depth) {
        if (value instanceof String text) {
            return text;
        }
        List<@Nullable Object> list = Coercion.asList(value);
        if (list == null) {
            return textOrEmpty(value);
        }
        Evaluation.checkDepth(depth);
        return joined(list, ",", element -> looseText(element, run, depth + 1), run);
    }

    private static String textOrEmpty(@Nullable Object value) {
        return value == null ? "" : Coercion.text(value);
    }

    private static String joined(
            List<@Nullable Object> values,
            String separator,
            Function<@Nullable Object, String> toText,
            Evaluation run) {
        StringBuilder text = new StringBuilder(TYPICAL_LENGTH);
        String before = "";
        for (Object value : values) {
            run.step();
            text.append(run.keep(before)).append(run.keep(toText.apply(value)));
            before = separator;
        }
        return text.toString();
    }

    private static Node join(Call call) {
        Node subject = call.node(0);
        Call.Option<String> option = call.option(1, Coercion::text);
        return call.compute((data, run) -> {
            Object value = subject.value(data, run);
            String separator = option.get(data, run);
            return value == null
                    ? null
                    : joined(Coercion.asElements(value), separator, TextOperators::textOrEmpty, run);
        });
    }

    private static Node substr(Call call) {
        Node subject = call.node(0);
        Call.Option<Integer> from = call.option(1, value -> Coercion.clamp(Numerics.loose(value)));
        Call.Option<Integer> count =
                call.option(2, value -> value == null ? Integer.MAX_VALUE : Coercion.clamp(Numerics.loose(value)));
        return call.compute((data, run) -> {
            String text = looseText(subject.value(data, run), run, 0);
            int length = Text.length(text);
            int start = position(from.get(data, run), length);
            int taken = count.get(data, run);
            int end = taken < 0 ? position(taken, length) : start + Math.min(taken, length - start);
            return run.keep(slice(text, length, start, end));
        });
    }

    private static int end(@Nullable Object value) {
        return value == null ? 0 : Coercion.index(value);
    }

    private static String substring(String text, int start, int end, Evaluation run) {
        int length = Text.length(text);
        return run.keep(slice(text, length, position(start, length), end == 0 ? length : position(end, length)));
    }

    /** A position within the text; a negative one counts from the end. */
    private static int position(int index, int length) {
        return index < 0 ? Math.max(0, length + index) : Math.min(index, length);
    }

    private static String slice(String text, int length, int start, int end) {
        if (start >= end) {
            return "";
        }
        return length == text.length() ? text.substring(start, end) : Text.slice(text, start, end);
    }

    private static IntPredicate characters(@Nullable Object value) {
        if (value == null) {
            return Whitespace::includes;
        }
        int[] characters = Coercion.text(value).codePoints().sorted().toArray();
        return character -> Arrays.binarySearch(characters, character) >= 0;
    }

    private static Side side(@Nullable Object value) {
        return Coercion.choice(value, Side.values(), Side.ALL);
    }

    private static String trim(String text, IntPredicate stripped, Side side, Evaluation run) {
        int start = 0;
        int end = text.length();
        while (side != Side.RIGHT && start < end && stripped.test(text.codePointAt(start))) {
            start += Character.charCount(text.codePointAt(start));
        }
        while (side != Side.LEFT && start < end && stripped.test(text.codePointBefore(end))) {
            end -= Character.charCount(text.codePointBefore(end));
        }
        return run.keep(text.substring(start, end));
    }

    private static String separator(@Nullable Object value) {
        String separator = Coercion.text(value);
        if (separator.isEmpty()) {
            throw JsonLogicException.invalidArguments("the separator is empty");
        }
        return separator;
    }

    private static int occurrences(String text, String part) {
        int count = 0;
        for (int found = text.indexOf(part); found >= 0; found = text.indexOf(part, found + part.length())) {
            count++;
        }
        return count;
    }

    private static @Nullable String piece(String text, String separator, int index, Evaluation run) {
        int skipped = index < 0 ? occurrences(text, separator) + 1 + index : index;
        int start = 0;
        for (; skipped > 0; skipped--) {
            int found = text.indexOf(separator, start);
            if (found < 0) {
                return null;
            }
            start = found + separator.length();
        }
        int end = text.indexOf(separator, start);
        return skipped < 0 ? null : run.keep(text.substring(start, end < 0 ? text.length() : end));
    }

    static List<String> pieces(String text, String separator, Evaluation run) {
        run.spendOnMembers((long) occurrences(text, separator) * MEMBERS_PER_PIECE);
        return Text.split(run.keep(text), separator);
    }

    private static LetterCase letterCase(@Nullable Object value) {
        return Coercion.choice(value, LetterCase.values(), null);
    }

    private static String changeCase(String text, LetterCase wanted, Evaluation run) {
        // The JDK copies all of its result for each letter that grows. In lower case, only this one does.
        return run.keep(
                wanted == LetterCase.UPPER
                        ? upper(text)
                        : text.replace("\u0130", "i\u0307").toLowerCase(Locale.ROOT));
    }

    /** In pieces, which keeps the time linear however many letters grow. */
    private static String upper(String text) {
        if (text.length() <= CASE_PIECE_LENGTH) {
            return text.toUpperCase(Locale.ROOT);
        }
        int middle = text.offsetByCodePoints(text.length() / 2, -1);
        return upper(text.substring(0, middle)) + upper(text.substring(middle));
    }

    private static String replace(String text, String old, String replacement, Evaluation run) {
        if (!old.isEmpty()) {
            long growth = (long) replacement.length() - old.length();
            run.spend(text.length() + (growth > 0 ? growth * occurrences(text, old) : 0));
            return text.replace(old, replacement);
        }
        // String.replace would put the replacement between the halves of a surrogate pair.
        run.spend(text.length() + (text.length() + 1L) * replacement.length());
        StringBuilder result = new StringBuilder(replacement);
        text.codePoints().forEach(character -> result.appendCodePoint(character).append(replacement));
        return result.toString();
    }
}

package io.github.camelcannectors.template;

import io.github.camelcannectors.value.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The operations on text that filters and methods share. All count code points. */
final class Strings {
    private Strings() {}

    static MadeList characters(String text) {
        MadeList characters = new MadeList();
        text.codePoints().forEach(character -> characters.add(Character.toString(character)));
        return characters;
    }

    static String repeat(String text, long times) {
        if (times <= 0 || text.isEmpty()) {
            return "";
        }
        Bounds.checkLength(Math.min(times, Integer.MAX_VALUE) * text.length());
        return text.repeat((int) times);
    }

    /** What is lacking for the text to be {@code width} long. */
    static long shortfall(String text, int width) {
        return (long) width - Text.length(text);
    }

    /** An odd filler goes to the left. */
    static String center(String text, int width, String fill) {
        long shortfall = shortfall(text, width);
        return repeat(fill, shortfall - shortfall / 2) + text + repeat(fill, shortfall / 2);
    }

    static String capitalize(String text) {
        int rest = text.isEmpty() ? 0 : text.offsetByCodePoints(0, 1);
        return Text.upper(text.substring(0, rest)) + Text.lower(text.substring(rest));
    }

    static boolean isCased(int character) {
        return Character.isLowerCase(character) || Character.isUpperCase(character) || Character.isTitleCase(character);
    }

    /** Capitalises each word. A character that {@code continuesWord} neither starts nor ends one. */
    static String title(String text, IntPredicate continuesWord) {
        StringBuilder out = new StringBuilder(text.length());
        boolean inWord = false;
        for (int character : text.codePoints().toArray()) {
            out.appendCodePoint(inWord ? Character.toLowerCase(character) : Character.toTitleCase(character));
            inWord = isCased(character) || (inWord && continuesWord.test(character));
        }
        return out.toString();
    }

    /** Removes the given characters, or white space when they are null. */
    static String strip(String text, @Nullable Object characters, boolean leading, boolean trailing) {
        String set = characters == null ? null : Operands.text(characters);
        int start = 0;
        int end = text.length();
        while (leading && start < end && isStripped(text.codePointAt(start), set)) {
            start = text.offsetByCodePoints(start, 1);
        }
        while (trailing && start < end && isStripped(text.codePointBefore(end), set)) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(start, end);
    }

    private static boolean isStripped(int character, @Nullable String set) {
        return set == null ? Text.isWhiteSpace(character) : set.indexOf(character) >= 0;
    }

    /** An empty text to replace matches before each character and at the end. */
    static String replace(String text, Arguments arguments) {
        String old = arguments.text(0);
        String replacement = arguments.text(1);
        int remaining = arguments.integer(2, -1);
        StringBuilder out = new StringBuilder(text.length());
        int copied = 0;
        int match = text.indexOf(old);
        while (match >= 0 && remaining-- != 0) {
            Bounds.checkLength((long) out.length() + replacement.length());
            out.append(text, copied, match).append(replacement);
            copied = match + old.length();
            if (old.isEmpty()) {
                match = match < text.length() ? text.offsetByCodePoints(match, 1) : -1;
            } else {
                match = text.indexOf(old, copied);
            }
        }
        return out.append(text, copied, text.length()).toString();
    }

    /** The runs between white space. After {@code maxSplits} of them, unless negative, the rest is one piece. */
    static List<String> words(String text, int maxSplits) {
        List<String> words = new ArrayList<>();
        int start = 0;
        while (start < text.length()) {
            if (Text.isWhiteSpace(text.charAt(start))) {
                start++;
                continue;
            }
            int end = words.size() == maxSplits ? text.length() : start;
            while (end < text.length() && !Text.isWhiteSpace(text.charAt(end))) {
                end++;
            }
            words.add(text.substring(start, end));
            start = end;
        }
        return words;
    }

    static String reverse(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    /** Joins the text of each element's attribute, where null reads as {@code None}. */
    static String join(List<?> elements, String separator, List<String> attribute) {
        StringBuilder out = new StringBuilder();
        String before = "";
        for (Object element : elements) {
            Object value = Access.follow(element, attribute, null);
            out.append(before).append(value == null ? "None" : Operands.text(value));
            Bounds.checkLength(out.length());
            before = separator;
        }
        return out.toString();
    }
}

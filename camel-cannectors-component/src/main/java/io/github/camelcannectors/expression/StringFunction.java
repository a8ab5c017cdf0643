package io.github.camelcannectors.expression;

import static io.github.camelcannectors.expression.Parameter.ARRAY;
import static io.github.camelcannectors.expression.Parameter.COUNT;
import static io.github.camelcannectors.expression.Parameter.TEXT;
import static io.github.camelcannectors.expression.Signature.declare;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.value.Text;
import io.github.camelcannectors.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The functions on strings. Positions and lengths count code points. */
enum StringFunction implements Builtin {
    TRIM(declare("trim", Kind.STRING, TEXT, TEXT).optional(1)),
    TRIM_PREFIX(declare("trimPrefix", Kind.STRING, TEXT, TEXT).optional(1)),
    TRIM_SUFFIX(declare("trimSuffix", Kind.STRING, TEXT, TEXT).optional(1)),
    UPPER(declare("upper", Kind.STRING, TEXT)),
    LOWER(declare("lower", Kind.STRING, TEXT)),
    SPLIT(declare("split", Kind.ARRAY, TEXT, TEXT, COUNT).optional(1)),
    SPLIT_AFTER(declare("splitAfter", Kind.ARRAY, TEXT, TEXT, COUNT).optional(1)),
    REPLACE(declare("replace", Kind.STRING, TEXT, TEXT, TEXT, COUNT).optional(1)),
    REPEAT(declare("repeat", Kind.STRING, TEXT, COUNT)),
    JOIN(declare("join", Kind.STRING, ARRAY, TEXT).optional(1)),
    INDEX_OF(declare("indexOf", Kind.NUMBER, TEXT, TEXT)),
    LAST_INDEX_OF(declare("lastIndexOf", Kind.NUMBER, TEXT, TEXT)),
    HAS_PREFIX(declare("hasPrefix", Kind.BOOLEAN, TEXT, TEXT)),
    HAS_SUFFIX(declare("hasSuffix", Kind.BOOLEAN, TEXT, TEXT));

    private final Signature signature;

    StringFunction(Signature signature) {
        this.signature = signature;
    }

    @Override
    public Signature signature() {
        return signature;
    }

    @Override
    public Kind element(Term first) {
        return signature.result() == Kind.ARRAY ? Kind.STRING : Kind.UNKNOWN;
    }

    @Override
    public Object apply(Arguments arguments) {
        String text = this == JOIN ? "" : arguments.text(0);
        return switch (this) {
            case TRIM -> arguments.count() == 1 ? Text.trim(text) : trim(text, arguments.text(1));
            case TRIM_PREFIX -> trimPrefix(text, arguments.text(1, " "));
            case TRIM_SUFFIX -> trimSuffix(text, arguments.text(1, " "));
            case UPPER -> Text.upper(text);
            case LOWER -> Text.lower(text);
            case SPLIT, SPLIT_AFTER -> {
                List<String> parts = split(text, arguments.text(1), arguments.limit(2), this == SPLIT_AFTER);
                arguments.frame().create(parts.size());
                yield parts;
            }
            case REPLACE -> replace(text, arguments.text(1), arguments.text(2), arguments.limit(3));
            case REPEAT -> repeat(text, arguments.limit(1), arguments.frame());
            case JOIN -> join(arguments.array(0), arguments.text(1, ""));
            case INDEX_OF -> position(text, text.indexOf(arguments.text(1)));
            case LAST_INDEX_OF -> position(text, text.lastIndexOf(arguments.text(1)));
            case HAS_PREFIX -> text.startsWith(arguments.text(1));
            case HAS_SUFFIX -> text.endsWith(arguments.text(1));
        };
    }

    private static String trim(String text, String characters) {
        int start = 0;
        int end = text.length();
        while (start < end && characters.indexOf(text.codePointAt(start)) >= 0) {
            start = text.offsetByCodePoints(start, 1);
        }
        while (start < end && characters.indexOf(text.codePointBefore(end)) >= 0) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(start, end);
    }

    private static String trimPrefix(String text, String prefix) {
        return text.startsWith(prefix) ? text.substring(prefix.length()) : text;
    }

    private static String trimSuffix(String text, String suffix) {
        return text.endsWith(suffix) ? text.substring(0, text.length() - suffix.length()) : text;
    }

    private static List<String> split(String text, String separator, int limit, boolean keepSeparator) {
        if (limit == 0 || separator.isEmpty()) {
            return limit == 0 ? List.of() : characters(text, limit);
        }
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (int end = text.indexOf(separator);
                end >= 0 && parts.size() + 1 != limit;
                end = text.indexOf(separator, start)) {
            parts.add(text.substring(start, keepSeparator ? end + separator.length() : end));
            start = end + separator.length();
        }
        parts.add(text.substring(start));
        return parts;
    }

    /** Each character as a string. With a positive limit, the last part holds the rest. */
    static List<String> characters(String text, int limit) {
        List<String> characters = new ArrayList<>();
        int start = 0;
        while (start < text.length()) {
            int end = characters.size() + 1 == limit ? text.length() : text.offsetByCodePoints(start, 1);
            characters.add(text.substring(start, end));
            start = end;
        }
        return characters;
    }

    /** An empty {@code old} is found before each character, and at the end. */
    private static String replace(String text, String old, String replacement, int limit) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        int found = text.indexOf(old);
        for (int done = 0; found >= 0 && done != limit; done++) {
            Frame.checkLength((long) result.length() + replacement.length());
            result.append(text, copied, found).append(replacement);
            copied = found + old.length();
            if (old.isEmpty()) {
                found = copied < text.length() ? text.offsetByCodePoints(copied, 1) : -1;
            } else {
                found = text.indexOf(old, copied);
            }
        }
        return result.append(text, copied, text.length()).toString();
    }

    private static String repeat(String text, int times, Frame frame) {
        if (times < 0) {
            throw new CannectorsException("cannot repeat a string " + times + " times");
        }
        frame.create((long) Math.max(1, Text.length(text)) * times);
        return text.repeat(times);
    }

    private static String join(List<?> elements, String separator) {
        StringJoiner joined = new StringJoiner(separator);
        for (Object element : elements) {
            String text = Values.text(Parameter.NUMBER_OR_TEXT.require(element, "each element of join"));
            Frame.checkLength((long) joined.length() + separator.length() + text.length());
            joined.add(text);
        }
        return joined.toString();
    }

    private static Long position(String text, int offset) {
        return offset < 0 ? -1L : text.codePointCount(0, offset);
    }
}

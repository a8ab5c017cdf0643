package io.github.camelcannectors.transport.sql;

import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The texts in which MySQL and SQLite keep a time. */
final class SqlTimes {
    private static final Pattern TIME = Pattern.compile(
            "(\\d{4})-(\\d\\d)-(\\d\\d)"
                    + "(?:[T ](\\d\\d):(\\d\\d)(?::(\\d\\d)(?:\\.(\\d+))?)?(?:(Z|[+-]\\d\\d:\\d\\d)| ([+-]\\d{4}) \\S+(?: m=\\S+)?)?)?");
    private static final int NANO_DIGITS = 9;

    private SqlTimes() {}

    /** The time, in UTC if it has no offset; null for any other text. */
    static @Nullable ZonedDateTime parse(String text) {
        Matcher parts = TIME.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        String fraction = Objects.requireNonNullElse(parts.group(7), "") + "0".repeat(NANO_DIGITS);
        String offset = parts.group(8) == null ? parts.group(9) : parts.group(8);
        try {
            return ZonedDateTime.of(
                    number(parts, 1),
                    number(parts, 2),
                    number(parts, 3),
                    number(parts, 4),
                    number(parts, 5),
                    number(parts, 6),
                    Integer.parseInt(fraction, 0, NANO_DIGITS, 10),
                    offset == null ? ZoneOffset.UTC : ZoneOffset.of(offset));
        } catch (DateTimeException noSuchTime) {
            return null;
        }
    }

    private static int number(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
    }
}

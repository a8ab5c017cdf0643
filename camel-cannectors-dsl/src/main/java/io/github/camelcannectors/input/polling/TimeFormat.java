package io.github.camelcannectors.input.polling;

import io.github.camelcannectors.value.Numbers;
import io.github.camelcannectors.value.Times;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How the field of a {@link Watermark} spells a time. */
enum TimeFormat {
    ISO("a time such as 2026-01-26T11:30:00Z"),
    EPOCH_SECONDS("a time in seconds since 1970"),
    EPOCH_MILLIS("a time in milliseconds since 1970");

    private static final Pattern ISO_TIME = Pattern.compile(
            "(\\d{4})-(\\d\\d)-(\\d\\d)(?:[Tt ](\\d\\d):(\\d\\d):(\\d\\d)(?:\\.(\\d{1,9})\\d*)?([Zz]|[+-]\\d\\d(?::?\\d\\d)?)?)?");
    private static final Pattern DECIMAL = Pattern.compile("-?\\d{1,20}(?:\\.\\d{1,20})?");
    private static final int NANO_DIGITS = 9;
    private static final int MILLI_DIGITS = 3;

    /** RFC 3339 has four-digit years. This also refuses milliseconds that are taken for seconds. */
    private static final BigDecimal FIRST = secondsAt(1);

    private static final BigDecimal END = secondsAt(10_000);

    private final String description;

    TimeFormat(String description) {
        this.description = description;
    }

    private static BigDecimal secondsAt(int year) {
        return BigDecimal.valueOf(LocalDate.of(year, 1, 1).toEpochSecond(LocalTime.MIDNIGHT, ZoneOffset.UTC));
    }

    String description() {
        return description;
    }

    /** The time, or null when the value is none. A time value is one in every format. */
    @Nullable
    Instant parse(Object value, ZoneId zone) {
        if (value instanceof ZonedDateTime time) {
            return time.toInstant();
        }
        if (this == ISO) {
            return value instanceof String text ? iso(text, zone) : null;
        }
        String digits = value instanceof Number number ? Numbers.text(number) : value.toString();
        return DECIMAL.matcher(digits).matches()
                ? sinceEpoch(new BigDecimal(digits).movePointLeft(this == EPOCH_MILLIS ? MILLI_DIGITS : 0))
                : null;
    }

    private static @Nullable Instant sinceEpoch(BigDecimal seconds) {
        if (seconds.compareTo(FIRST) < 0 || seconds.compareTo(END) >= 0) {
            return null;
        }
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        return Instant.ofEpochSecond(
                whole.longValue(),
                seconds.subtract(whole).movePointRight(NANO_DIGITS).longValue());
    }

    private static @Nullable Instant iso(String text, ZoneId zone) {
        Matcher parts = ISO_TIME.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        // RFC 3339 allows a leap second, which Java does not have.
        if ("60".equals(parts.group(6))) {
            return iso(text.substring(0, parts.start(6)) + "59" + text.substring(parts.end(6)), zone);
        }
        String offset = parts.group(8);
        try {
            return Times.local(parts)
                    .atZone(offset == null ? zone : ZoneOffset.of(offset.replace('z', 'Z')))
                    .toInstant();
        } catch (DateTimeException e) {
            return null;
        }
    }
}

package io.github.camelcannectors.value;

import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;

/** The text forms of a time value. */
public final class Times {
    private Times() {}

    /** RFC 3339 with the fraction, less trailing zeros. */
    public static String text(ZonedDateTime time) {
        // RFC 3339 has no seconds in an offset, which zones have for dates before standard time.
        int offsetMinutes = time.getOffset().getTotalSeconds() / 60;
        OffsetDateTime shown =
                time.toOffsetDateTime().withOffsetSameInstant(ZoneOffset.ofTotalSeconds(offsetMinutes * 60));
        return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(shown);
    }

    /** RFC 3339 to the second. */
    public static String textToSecond(ZonedDateTime time) {
        return text(time.truncatedTo(ChronoUnit.SECONDS));
    }
}

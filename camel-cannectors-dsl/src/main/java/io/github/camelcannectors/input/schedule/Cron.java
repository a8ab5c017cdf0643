package io.github.camelcannectors.input.schedule;

import io.github.camelcannectors.error.CannectorsException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;

/**
 * A schedule by the clock of a zone. A local time that daylight saving skips does not fire, and one that occurs twice
 * fires twice.
 *
 * @param eitherDay whether one of the two day fields is enough
 */
record Cron(
        String text,
        ZoneId zone,
        BitSet seconds,
        BitSet minutes,
        BitSet hours,
        BitSet days,
        BitSet months,
        BitSet weekdays,
        boolean eitherDay)
        implements Schedule {

    /** The longest wait for 29 February on a given weekday. */
    private static final Duration LONGEST_WAIT = Duration.ofDays(366 * 40);

    @Override
    public Instant next(Instant after) {
        ZonedDateTime time =
                after.truncatedTo(ChronoUnit.SECONDS).plusSeconds(1).atZone(zone);
        Instant end = after.plus(LONGEST_WAIT);
        while (time.toInstant().isBefore(end)) {
            if (!isDay(time)) {
                time = time.toLocalDate().plusDays(1).atStartOfDay(zone);
            } else if (!hours.get(time.getHour()) || !minutes.get(time.getMinute())) {
                time = time.plusSeconds(60L - time.getSecond());
            } else if (!seconds.get(time.getSecond())) {
                time = time.plusSeconds(1);
            } else {
                return time.toInstant();
            }
        }
        throw new CannectorsException("the schedule never fires: no month has such a day");
    }

    private boolean isDay(ZonedDateTime time) {
        boolean day = days.get(time.getDayOfMonth());
        boolean weekday = weekdays.get(time.getDayOfWeek().getValue() % 7);
        return months.get(time.getMonthValue()) && (eitherDay ? day || weekday : day && weekday);
    }
}

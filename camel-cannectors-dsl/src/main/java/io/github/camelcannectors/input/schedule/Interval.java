package io.github.camelcannectors.input.schedule;

import java.time.Duration;
import java.time.Instant;

/** A schedule with a fixed time between ticks. */
record Interval(String text, Duration period) implements Schedule {
    @Override
    public Instant next(Instant after) {
        return after.plus(period);
    }
}

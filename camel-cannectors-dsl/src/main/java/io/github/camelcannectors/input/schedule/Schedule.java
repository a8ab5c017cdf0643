package io.github.camelcannectors.input.schedule;

import io.github.camelcannectors.config.Option;
import io.github.camelcannectors.config.Shapes;
import java.time.Instant;

/** When a polled input runs. */
public interface Schedule {
    Option<Schedule> OPTION = Option.optional(
            "schedule",
            Shapes.text().nonEmpty().map(Schedule::parse),
            "A cron expression of five or six fields, a name such as @hourly, or @every 5m. Without it the pipeline runs once.");

    static Schedule parse(String text) {
        return CronParser.parse(text);
    }

    /** As the file has it. */
    String text();

    /** The first tick after that time. */
    Instant next(Instant after);
}

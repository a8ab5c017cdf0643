package io.github.camelcannectors.input.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelcannectors.error.CannectorsException;
import java.time.Instant;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;

class CronPropertiesTest {
    /** The eve of a change to summer time in Berlin. */
    private static final Instant START = Instant.parse("2027-03-27T23:59:58.500Z");

    @Provide
    Arbitrary<String> schedules() {
        Arbitrary<String> zones = Arbitraries.of(
                "",
                "TZ=UTC ",
                "CRON_TZ=Europe/Berlin ",
                "TZ=Australia/Lord_Howe ",
                "TZ=America/Santiago ",
                "TZ=",
                "TZ=Mars ");
        Arbitrary<String> noise = Arbitraries.of(
                        "*",
                        "?",
                        "/",
                        "-",
                        ",",
                        "0",
                        "1",
                        "31",
                        "99999999999",
                        "feb",
                        "SUN",
                        "L",
                        "\u0663",
                        "\t",
                        "@every ",
                        "@daily",
                        "h",
                        "ns",
                        ".")
                .list()
                .ofMaxSize(5)
                .map(parts -> String.join("", parts));
        Arbitrary<String> sound = Arbitraries.of("*", "?", "2", "*/5", "1-4", "1,6", "3/2");
        Arbitrary<String> fields = Arbitraries.frequencyOf(Tuple.of(8, sound), Tuple.of(1, noise))
                .list()
                .ofMinSize(5)
                .ofMaxSize(6)
                .map(parts -> String.join(" ", parts));
        return Combinators.combine(zones, Arbitraries.oneOf(fields, noise, noise.map(text -> "@every " + text)))
                .as(String::concat);
    }

    @Property(seed = "55", tries = 3000)
    void aScheduleIsRefusedOrMovesForward(@ForAll("schedules") String text) {
        Schedule schedule;
        try {
            schedule = Schedule.parse(text);
        } catch (CannectorsException refusal) {
            assertThat(refusal.getMessage()).containsAnyOf("invalid cron expression", "never fires");
            return;
        }
        Instant first = schedule.next(START);

        assertThat(first).isAfter(START);
        assertThat(schedule.next(first)).isAfter(first);
        if (schedule instanceof Cron) {
            assertThat(schedule.next(first.minusMillis(1))).isEqualTo(first);
        }
    }
}

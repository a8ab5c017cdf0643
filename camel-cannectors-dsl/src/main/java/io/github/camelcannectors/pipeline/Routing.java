package io.github.camelcannectors.pipeline;

import io.github.camelcannectors.config.Keys;
import io.github.camelcannectors.config.OnError;
import io.github.camelcannectors.config.Option;
import io.github.camelcannectors.config.Options;
import io.github.camelcannectors.config.Shapes;
import io.github.camelcannectors.config.Step;
import io.github.camelcannectors.value.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A pipeline's outputs, and how records are shared out among them. */
public record Routing(List<Destination> destinations, Mode mode, NoMatch onNoMatch, OutputError onOutputError) {
    /** Which of the matching outputs get a record. */
    public enum Mode {
        ALL,
        FIRST_MATCH
    }

    /** What a record that matches no output does. */
    public enum NoMatch {
        FAIL,
        DROP
    }

    /** What the later outputs do when one fails. */
    public enum OutputError {
        STOP,
        CONTINUE
    }

    private static final Option<Mode> MODE = Option.withDefault(
            "mode",
            Shapes.choice(
                    List.of(Mode.values()), mode -> Text.lower(mode.name()).replace('_', '-')),
            Mode.ALL,
            "Every matching output gets a record, or only the first. Required where an output has when.");
    private static final Option<NoMatch> ON_NO_MATCH = Option.withDefault(
            "onNoMatch", Shapes.choice(NoMatch.class), NoMatch.FAIL, "What happens to a record that no output takes.");
    private static final Option<OutputError> ON_OUTPUT_ERROR = Option.withDefault(
            "onOutputError",
            Shapes.choice(OutputError.class),
            OutputError.STOP,
            "Whether later outputs run after one fails.");
    private static final Option<Options> ROUTING = Option.optional(
            "routing",
            Keys.of(MODE, ON_NO_MATCH, ON_OUTPUT_ERROR).to(options -> options),
            "How a list of outputs shares the records.");
    private static final Option<List<Destination>> OUTPUT =
            Option.required("output", Destination.SHAPE, "Where the records go: one output, or a list of them.");

    static final Keys KEYS = Keys.of(OUTPUT, ROUTING);

    static Routing of(Options pipeline) {
        Options settings = pipeline.find(ROUTING);
        Routing routing = settings == null
                ? new Routing(pipeline.get(OUTPUT), Mode.ALL, NoMatch.FAIL, OutputError.STOP)
                : new Routing(
                        pipeline.get(OUTPUT),
                        settings.get(MODE),
                        settings.get(ON_NO_MATCH),
                        settings.get(ON_OUTPUT_ERROR));
        if (settings != null && !routing.isList()) {
            pipeline.fault(ROUTING, "applies only where output is a list");
        }
        routing.check(settings != null && settings.has(MODE));
        return routing;
    }

    private void check(boolean modeIsWritten) {
        Set<@Nullable String> names = new HashSet<>();
        boolean reachable = true;
        for (Destination destination : destinations) {
            Options options = destination.output().options();
            if (!names.add(destination.name())) {
                options.fault(Destination.NAME, "another output has this name");
            }
            if (destination.when() != null && !modeIsWritten) {
                options.fault(Destination.WHEN, "needs routing.mode, which is all or first-match");
            }
            if (!reachable) {
                options.fault("no record reaches this output: under first-match, an earlier one has no when");
            }
            reachable &= mode == Mode.ALL || destination.when() != null;
        }
    }

    /** Whether the file has a list of outputs, even of one. */
    public boolean isList() {
        return destinations.get(0).name() != null;
    }

    /** The routing itself, as a step that can fail, drop and copy. */
    Step step() {
        Step first = destinations.get(0).step();
        return new Step(first.pipelineId(), "routing", null, "output", first.span(), OnError.FAIL, null);
    }
}

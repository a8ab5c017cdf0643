package io.github.camelcannectors.pipeline;

import io.github.camelcannectors.chain.ChainFile;
import io.github.camelcannectors.config.Configured;
import io.github.camelcannectors.config.Keys;
import io.github.camelcannectors.config.Option;
import io.github.camelcannectors.config.Options;
import io.github.camelcannectors.config.Reading;
import io.github.camelcannectors.config.Shape;
import io.github.camelcannectors.config.Shapes;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.filter.Filter;
import io.github.camelcannectors.input.Input;
import io.github.camelcannectors.input.ListeningInput;
import io.github.camelcannectors.input.PolledInput;
import io.github.camelcannectors.input.Schedule;
import io.github.camelcannectors.output.Output;
import io.github.camelcannectors.value.Secrets;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A pipeline file, checked and built. Nothing in it has been opened yet. */
public record Pipeline(
        String id,
        String name,
        boolean enabled,
        boolean showCredentials,
        Configured<Input> input,
        List<Configured<Filter>> filters,
        Configured<Output> output,
        Secrets secrets) {

    private static final Option<String> NAME =
            Option.required("name", Shapes.text().nonEmpty().maxLength(128), "A name for people.");
    private static final Option<Boolean> SHOW_CREDENTIALS =
            Option.withDefault("showCredentials", Shapes.bool(), false, "Whether previews show credentials.");
    private static final Option<Boolean> DRY_RUN_OPTIONS = Option.optional(
            "dryRunOptions",
            Keys.of(SHOW_CREDENTIALS).to(options -> options.get(SHOW_CREDENTIALS)),
            "Settings of --dry-run.");
    private static final Option<Configured<Input>> INPUT =
            Option.required("input", Input.SHAPE.map(Pipeline::enabled), "Where the records come from.");
    private static final Option<Configured<Output>> OUTPUT =
            Option.required("output", Output.SHAPE.map(Pipeline::enabled), "Where the records go.");

    /** The keys of a pipeline file. */
    public static final Shape<Pipeline> SHAPE =
            ChainFile.KEYS.and(NAME, DRY_RUN_OPTIONS, INPUT, OUTPUT).to(Pipeline::of);

    /** Builds the file, or throws a {@link ConfigException} with all its faults. */
    public static Pipeline read(Reading reading) {
        return reading.read(SHAPE);
    }

    private static Pipeline of(Options options) {
        return new Pipeline(
                options.reading().pipelineId(),
                options.get(NAME),
                options.get(ChainFile.ENABLED),
                Boolean.TRUE.equals(options.find(DRY_RUN_OPTIONS)),
                options.get(INPUT),
                options.get(ChainFile.FILTERS),
                options.get(OUTPUT),
                options.reading().secrets());
    }

    private static <T> Configured<T> enabled(Optional<Configured<T>> module) {
        return module.orElseThrow(() -> new CannectorsException("only a filter can be disabled"));
    }

    public @Nullable Schedule schedule() {
        return input.module() instanceof PolledInput polled ? polled.schedule() : null;
    }

    /** Whether messages start its runs, as with a webhook. */
    public boolean listens() {
        return input.module() instanceof ListeningInput;
    }

    public boolean usesStandardOutput() {
        return output.module().usesStandardOutput();
    }
}

package io.github.camelcannectors.pipeline;

import io.github.camelcannectors.config.Configured;
import io.github.camelcannectors.config.Keys;
import io.github.camelcannectors.config.ModuleShape;
import io.github.camelcannectors.config.Option;
import io.github.camelcannectors.config.Options;
import io.github.camelcannectors.config.Shape;
import io.github.camelcannectors.config.Shapes;
import io.github.camelcannectors.config.Step;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.expression.Expression;
import io.github.camelcannectors.filter.Filter;
import io.github.camelcannectors.filter.Filters;
import io.github.camelcannectors.output.Output;
import io.github.camelcannectors.output.OutputType;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An output, with what decides and shapes the records that it gets.
 *
 * @param name null for a pipeline's only output
 * @param when null where it takes every record
 */
public record Destination(
        @Nullable String name,
        Configured<Output> output,
        @Nullable Expression when,
        List<Configured<Filter>> filters) {
    static final Option<String> NAME = Option.required(
            "name", Shapes.text().nonEmpty().maxLength(128), "Names the output in logs, the summary and previews.");
    static final Option<Expression> WHEN = Option.optional(
            "when",
            Shapes.text().nonEmpty().map(Expression::compile),
            "An expression that picks its records. By default, all.");
    private static final Option<List<Configured<Filter>>> FILTERS = Option.withDefault(
            "filters", Filters.LIST, List.of(), "Filters for this output alone, on its own copy of each record.");

    /** An output in a list of outputs. */
    public static final ModuleShape<Output> LISTED =
            new ModuleShape<>("listedOutput", OutputType.class, Keys.of(NAME, WHEN, FILTERS));

    /** The value of {@code output}: one output, or a list in which at least one is enabled. */
    static final Shape<List<Destination>> SHAPE = Output.SHAPE
            .map(only -> List.of(new Destination(null, Pipeline.enabled(only), null, List.of())))
            .or(Shapes.<Optional<Configured<Output>>>listOf(LISTED).nonEmpty().map(Destination::enabled));

    private static List<Destination> enabled(List<Optional<Configured<Output>>> outputs) {
        List<Destination> enabled = outputs.stream()
                .flatMap(Optional::stream)
                .map(Destination::listed)
                .toList();
        if (enabled.isEmpty()) {
            throw new CannectorsException("at least one output must be enabled");
        }
        return enabled;
    }

    private static Destination listed(Configured<Output> output) {
        Options options = output.options();
        return new Destination(options.get(NAME), output, options.find(WHEN), options.get(FILTERS));
    }

    public Step step() {
        return output.step();
    }

    String label() {
        return name == null ? step().label() : name + " (" + step().type() + ")";
    }
}

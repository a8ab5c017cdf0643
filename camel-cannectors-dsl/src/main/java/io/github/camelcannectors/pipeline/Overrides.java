package io.github.camelcannectors.pipeline;

import io.github.camelcannectors.config.Node;
import io.github.camelcannectors.config.Reading;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a trial run or a replay changes in a pipeline. The pipeline's state then stays as it is.
 *
 * @param input a file that takes the input's place; it may hold dead letters
 * @param output a file that takes the place of all outputs
 * @param limit how many records are read at most
 */
public record Overrides(@Nullable String input, @Nullable String output, long limit) {
    public static final long NO_LIMIT = Long.MAX_VALUE;
    public static final Overrides NONE = new Overrides(null, null, NO_LIMIT);

    /** Puts the files in place. What they replace is not read, so its variables need not be set. */
    public Reading applyTo(Reading reading) {
        if (input != null) {
            reading.replacing("input", Node.of("--input", Map.of("type", "file", "path", input)));
        }
        if (output != null) {
            reading.without(Set.of("routing"))
                    .replacing("output", Node.of("--output", Map.of("type", "file", "path", output)));
        }
        return reading;
    }
}

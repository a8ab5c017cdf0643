package io.github.camelcannectors.pipeline;

import io.github.camelcannectors.run.RunResult;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What monitoring keeps of a finished run.
 *
 * @param problem why the run failed or is incomplete, without secrets
 */
record LastRun(Instant end, String outcome, @Nullable String problem) {
    static LastRun of(RunResult result, Instant end) {
        if (result.failure() != null) {
            return new LastRun(end, "failure", result.failure().getMessage());
        }
        return new LastRun(end, result.isComplete() ? "success" : "incomplete", result.incomplete());
    }
}

package io.github.camelcannectors.run;

import io.github.camelcannectors.filter.Ledger;
import io.github.camelcannectors.filter.StepException;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended.
 *
 * @param read the records that the input gave
 * @param processed the records that the output delivered
 * @param failed the records that the output was given and did not deliver
 * @param incomplete why the state was held back although the run succeeded, if it was
 * @param failure what ended the run, if anything did
 * @param previews what a dry run would have sent
 */
public record RunResult(
        long read,
        long processed,
        long failed,
        Ledger ledger,
        @Nullable String incomplete,
        @Nullable StepException failure,
        Previews previews) {

    /** Whether the source may forget the records: the run succeeded, and no outage cost it any. */
    public boolean isComplete() {
        return failure == null && incomplete == null;
    }
}

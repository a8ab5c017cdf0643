package io.github.camelcannectors.pipeline;

import io.github.camelcannectors.chain.Inlet;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.filter.Batch;
import io.github.camelcannectors.filter.Origin;
import io.github.camelcannectors.filter.StepException;
import io.github.camelcannectors.input.Poll;
import io.github.camelcannectors.input.RecordSink;
import io.github.camelcannectors.output.Dispatch;
import io.github.camelcannectors.run.Previews;
import io.github.camelcannectors.run.Run;
import io.github.camelcannectors.run.RunResult;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.function.Function;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run, from the input to the saved state. */
final class Execution {
    private static final Logger LOG = LoggerFactory.getLogger(Execution.class);

    private final PipelineRunner runner;
    private final Pipeline pipeline;
    private final Run run;
    private final RunLog log;
    private final Previews previews;
    private @Nullable Dispatch dispatch;
    private @Nullable String incomplete;
    private boolean delivering;
    private long read;

    Execution(PipelineRunner runner, @Nullable String traceId, @Nullable Exchange caller) {
        this.runner = runner;
        this.pipeline = runner.pipeline();
        RunSettings settings = runner.settings();
        this.run = new Run(
                ZonedDateTime.now(ZoneId.systemDefault()), settings.dryRun(), new Batch(pipeline.secrets(), caller), runner.camel());
        this.log = new RunLog(pipeline, traceId, settings.dryRun());
        this.previews = new Previews(settings.verbose(), pipeline.showCredentials());
    }

    RunResult run(Function<Run, Poll> input) {
        try (log) {
            log.started();
            StepException failure = null;
            try (Batch ignored = run.batch()) {
                runner.open();
                execute(input);
            } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
                failure = StepException.of(pipeline.input().step(), null, e, pipeline.secrets());
                log.stageFailed(failure);
            }
            long processed = dispatch == null || (run.dryRun() && !delivering) ? 0 : dispatch.delivered();
            long failed = dispatch == null || !delivering ? 0 : dispatch.given() - processed;
            RunResult result =
                    new RunResult(read, processed, failed, run.batch().ledger(), incomplete, failure, previews);
            log.completed(result);
            return result;
        }
    }

    private void execute(Function<Run, Poll> input) {
        try (Poll poll = input.apply(run)) {
            Dispatch output = new Dispatch(pipeline.output(), run);
            dispatch = output;
            try {
                filter(poll, output);
                log.stageStarted(RunLog.Stage.OUTPUT);
                delivering = true;
                output.deliver(previews);
            } finally {
                output.release();
            }
            log.stageCompleted(RunLog.Stage.OUTPUT, output.delivered());
            commit(poll);
        }
    }

    /** Records stream from the input into the filters, so the filter stage is logged as what remains after the input. */
    private void filter(Poll poll, Dispatch output) {
        try (Inlet filters = runner.chain().begin(run.batch(), runner::route, output)) {
            log.stageStarted(RunLog.Stage.INPUT);
            poll.read(new Intake(filters));
            log.stageCompleted(RunLog.Stage.INPUT, read);
            log.stageStarted(RunLog.Stage.FILTER);
            filters.finish();
            log.stageCompleted(RunLog.Stage.FILTER, output.given());
        }
    }

    private void commit(Poll poll) {
        incomplete = run.batch().ledger().lostToOutage();
        if (incomplete != null) {
            LOG.warn("the run is incomplete, so its state is not saved: {}", incomplete);
        } else if (!run.dryRun()) {
            try {
                poll.commit();
            } catch (CannectorsException e) {
                throw e.within("the records were delivered, but the state was not saved, so the next run repeats them");
            }
        }
    }

    private final class Intake implements RecordSink {
        private final Inlet filters;

        Intake(Inlet filters) {
            this.filters = filters;
        }

        @Override
        public void accept(Map<String, @Nullable Object> record, @Nullable String file, int line) {
            run.batch().admit(record);
            filters.accept(record, new Origin(read++, file, line));
            runner.reportProgress(read);
        }

        @Override
        public void flush() {
            filters.flush();
        }
    }
}

package io.github.camelcannectors.cli;

import io.github.camelcannectors.cli.terminal.Progress;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.input.ListeningInput;
import io.github.camelcannectors.input.Schedule;
import io.github.camelcannectors.pipeline.Pipeline;
import io.github.camelcannectors.pipeline.PipelineRoutes;
import io.github.camelcannectors.pipeline.PipelineRunner;
import io.github.camelcannectors.pipeline.RunSettings;
import io.github.camelcannectors.run.RunResult;
import io.github.camelcannectors.value.Times;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import org.apache.camel.CamelContext;

/** The life of a loaded pipeline in this process, from starting its routes to stopping them. */
final class Session {
    private static final Duration RUN_PATIENCE = Duration.ofSeconds(10);
    private static final Duration SCHEDULER_PATIENCE = Duration.ofSeconds(30);

    /** A listener drains for 30 seconds before it interrupts its runs. */
    private static final Duration LISTENER_PATIENCE = Duration.ofSeconds(45);

    private final Invocation invocation;
    private final Pipeline pipeline;
    private final RunSettings settings;
    private final CamelContext camel;
    private final PipelineRoutes routes;

    Session(Invocation invocation, Pipeline pipeline, RunSettings settings, CamelContext camel) {
        this.invocation = invocation;
        this.pipeline = pipeline;
        this.settings = settings;
        this.camel = camel;
        this.routes = PipelineRoutes.of(camel, pipeline, settings);
    }

    int runOnce() {
        invocation.report(
                settings.dryRun()
                        ? "Executing pipeline (dry-run mode - output will not be sent)..."
                        : "Executing pipeline...");
        start();
        try (StopSignal signal = StopSignal.abortingARun(invocation.terminal(), RUN_PATIENCE)) {
            RunResult result;
            try (PipelineRunner runner = routes.runner();
                    Progress ignored =
                            new Progress(invocation.terminal(), !invocation.isQuiet(), runner::recordsRead)) {
                result = signal.interruptible(runner::runOnce);
            } finally {
                camel.stop();
            }
            return new Summary(invocation, pipeline, result).print(settings.dryRun());
        }
    }

    int serve() {
        Duration patience = pipeline.listens() ? LISTENER_PATIENCE : SCHEDULER_PATIENCE;
        try (StopSignal signal = StopSignal.endingAService(invocation.terminal(), patience)) {
            start();
            announce();
            signal.await();
            invocation.report("Stopping...");
            camel.stop();
            if (pipeline.input().module() instanceof ListeningInput input && input.abandoned() > 0) {
                invocation.terminal().printError("✗ Stopped with unfinished requests: " + input.abandoned());
                signal.fail();
                return ExitCode.FAILED;
            }
            invocation.report("✓ Stopped");
            return ExitCode.SUCCESS;
        }
    }

    private void announce() {
        Schedule schedule = pipeline.schedule();
        if (schedule == null) {
            String type = pipeline.input().step().type();
            invocation.report(type.equals("webhook") ? "🪝 Webhook server started" : "Listening for messages");
            invocation.report("  Pipeline: " + pipeline.id());
        } else {
            invocation.report("🕐 Scheduler started");
            invocation.report("  Pipeline: " + pipeline.id());
            invocation.report("  Schedule: " + schedule.text());
            invocation.report("  Next run: "
                    + Times.textToSecond(schedule.next(Instant.now()).atZone(ZoneId.systemDefault())));
        }
    }

    private void start() {
        try {
            camel.addRoutes(routes);
            camel.start();
        } catch (Exception e) {
            camel.stop();
            throw new CannectorsException(
                    "Cannot start the pipeline: " + pipeline.secrets().redact(reason(e)), e);
        }
    }

    /** Camel wraps a failure in layers that speak of routes. Ours, or else the innermost, speaks of the cause. */
    private static String reason(Throwable failure) {
        Throwable cause = failure.getCause();
        if (cause != null && !(failure instanceof CannectorsException)) {
            return reason(cause);
        }
        return failure.getMessage() == null ? failure.toString() : failure.getMessage();
    }
}

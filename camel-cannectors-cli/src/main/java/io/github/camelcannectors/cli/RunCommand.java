package io.github.camelcannectors.cli;

import io.github.camelcannectors.cli.host.BareCamel;
import io.github.camelcannectors.cli.terminal.Terminal;
import io.github.camelcannectors.config.Reading;
import io.github.camelcannectors.config.SourceFile;
import io.github.camelcannectors.config.Variables;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.pipeline.Overrides;
import io.github.camelcannectors.pipeline.Pipeline;
import io.github.camelcannectors.pipeline.RunSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** Loads a pipeline file, and runs it once or until a signal. */
final class RunCommand implements Command {
    private static final String DRY_RUN = "--dry-run";
    private static final String ONCE = "--once";
    private static final String INPUT = "--input";
    private static final String OUTPUT = "--output";
    private static final String LIMIT = "--limit";

    /** Each of these makes one run, whatever the schedule. */
    private static final List<String> SINGLE_RUN = List.of(DRY_RUN, ONCE, INPUT, OUTPUT, LIMIT);

    @Override
    public void declare(CommandSpec spec) {
        spec.name("run").usageMessage().description("Runs a pipeline: once, on its schedule, or for each request.");
        spec.addPositional(Usage.operands("FILE", "1", "The pipeline file, in YAML or JSON."));
        spec.addOption(Usage.flag("Run the input and the filters once, and only preview the output.", DRY_RUN));
        spec.addOption(Usage.flag("Run once now, whatever the schedule.", ONCE));
        spec.addOption(Usage.option(INPUT, "FILE", "Read this file in place of the input. It may hold dead letters."));
        spec.addOption(Usage.option(OUTPUT, "FILE", "Write this file in place of the output, and save no state."));
        spec.addOption(Usage.option(LIMIT, "N", "Stop after N records, and save no state."));
        Monitoring.declare(spec);
    }

    @Override
    public int execute(Invocation invocation) {
        Overrides overrides = new Overrides(invocation.option(INPUT), invocation.option(OUTPUT), limit(invocation));
        Monitoring monitoring = Monitoring.of(invocation);
        CompletableFuture<CamelContext> camel = BareCamel.createInBackground();
        Terminal terminal = invocation.terminal();
        String name = invocation.operands().get(0);
        String heading = "Loading pipeline configuration: " + name;
        boolean dryRun = invocation.has(DRY_RUN);
        Reading reading;
        Pipeline pipeline;
        try {
            reading = Reading.of(SourceFile.read(Path.of(name)).parse(), Variables.environment());
            pipeline = Pipeline.read(overrides.applyTo(reading));
        } catch (CannectorsException e) {
            invocation.report(heading);
            return Verdict.refuse(terminal, e);
        }
        // Only now is it known which stream our own lines may take.
        if (pipeline.usesStandardOutput() && !dryRun) {
            terminal.reserveOutput();
        }
        invocation.report(heading);
        Verdict.accept(invocation, reading, "Configuration loaded successfully");
        terminal.hide(pipeline.secrets());

        boolean repeats = pipeline.listens() || pipeline.schedule() != null;
        String obstacle = obstacle(pipeline, repeats, invocation);
        if (obstacle != null) {
            terminal.printError("✗ " + obstacle);
            return ExitCode.INVALID;
        }
        RunSettings settings = new RunSettings(
                repeats && singleRunFlag(invocation) == null, dryRun, invocation.isVerbose(), overrides);
        Session session = new Session(invocation, pipeline, settings, camel.join());
        return monitoring.during(camel.join(), invocation, settings.triggered() ? session::serve : session::runOnce);
    }

    private static long limit(Invocation invocation) {
        String text = invocation.option(LIMIT);
        if (text != null && !text.matches("[1-9]\\d{0,17}")) {
            throw invocation.misuse(LIMIT + " takes a whole number from 1 up");
        }
        return text == null ? Overrides.NO_LIMIT : Long.parseLong(text);
    }

    private static @Nullable String singleRunFlag(Invocation invocation) {
        return SINGLE_RUN.stream().filter(invocation::has).findFirst().orElse(null);
    }

    private static @Nullable String obstacle(Pipeline pipeline, boolean repeats, Invocation invocation) {
        String flag = singleRunFlag(invocation);
        if (pipeline.listens() && flag != null) {
            return flag + " does not work with an input of type "
                    + pipeline.input().step().type() + ", which runs only when a message comes";
        }
        return repeats && !pipeline.enabled() && !invocation.has(DRY_RUN)
                ? "Pipeline is disabled (enabled: false)"
                : null;
    }
}

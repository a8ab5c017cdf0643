package io.github.camelcannectors.output;

import io.github.camelcannectors.config.Configured;
import io.github.camelcannectors.config.Keys;
import io.github.camelcannectors.config.Node;
import io.github.camelcannectors.config.ObjectShape;
import io.github.camelcannectors.config.Option;
import io.github.camelcannectors.config.Options;
import io.github.camelcannectors.config.Shapes;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.run.FileFormat;
import io.github.camelcannectors.run.Run;
import io.github.camelcannectors.value.FieldPath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes records to a file, which appears whole or not at all, or streams them to standard output. */
record FileOutput(String path, FileLayout layout, boolean append) implements Output {
    private static final Set<String> LISTENING_INPUTS = Set.of("webhook", "camel");
    private static final List<String> STATE_SWITCHES =
            List.of("statePersistence.timestamp.enabled", "statePersistence.id.enabled", "incremental.enabled");
    private static final Option<String> PATH = Option.required(
            "path", Shapes.text().nonEmpty(), "The file, from the working directory; - is standard output.");
    private static final Option<Boolean> APPEND = Option.optional(
            "append",
            Shapes.bool(),
            "Whether a run adds to the file. By default, where the input listens or keeps state, and for `deadLetter`.");
    private static final ObjectShape<FileOutput> SHAPE = Keys.of(PATH, FileFormat.OPTION, APPEND)
            .and(CsvLayout.OPTIONS.toArray(Option<?>[]::new))
            .to(FileOutput::of);

    /** Declares {@code type: file}. */
    public static final class Type extends OutputType {
        public Type() {
            super("file", () -> SHAPE);
        }
    }

    private static FileOutput of(Options options) {
        if (FileFormat.isCompressed(options.get(PATH))) {
            throw options.refuse(PATH, "the output does not compress; write to - and pipe it into gzip");
        }
        FileFormat format = FileFormat.of(options, PATH, CsvLayout.OPTIONS);
        return new FileOutput(
                options.get(PATH),
                format.isTable() ? CsvLayout.of(options, format) : new JsonLayout(format == FileFormat.JSON),
                Objects.requireNonNullElse(options.find(APPEND), collects(options)));
    }

    /** Whether the file gathers records that no later run will bring again. */
    private static boolean collects(Options options) {
        // Replaying a file into the pipeline's own output must not wipe out what earlier runs have left there.
        boolean ownOutput = options.step().span().isKnown();
        Node input = ownOutput
                ? options.reading().asWritten("input")
                : options.reading().nodeAt("input");
        return options.step().path().equals("deadLetter") || (input != null && givesRecordsOnce(input.toValue()));
    }

    private static boolean givesRecordsOnce(@Nullable Object input) {
        return (FieldPath.parse("type").read(input) instanceof String type && LISTENING_INPUTS.contains(type))
                || STATE_SWITCHES.stream()
                        .anyMatch(path ->
                                Boolean.TRUE.equals(FieldPath.parse(path).read(input)));
    }

    @Override
    public void checkBeside(Configured<Output> earlier, Options options) {
        if (earlier.module() instanceof FileOutput other
                && !(append && other.append)
                && file().equals(other.file())
                && !FileTarget.isStream(path)) {
            options.fault(
                    PATH, earlier.step().path() + " writes this file too, and one would replace the other's records");
        }
    }

    private Path file() {
        return Path.of(path).toAbsolutePath().normalize();
    }

    @Override
    public boolean usesStandardOutput() {
        return path.equals(FileFormat.STANDARD_STREAM);
    }

    @Override
    public Delivery begin(Run run, Receipts receipts) {
        String name = usesStandardOutput() ? "standard output" : path;
        if (append && !FileTarget.isStream(path)) {
            return new FileDelivery.Appending(path, layout, receipts);
        }
        try {
            FileTarget file = run.dryRun() ? FileTarget.none() : FileTarget.open(path);
            return layout instanceof JsonLayout json
                    ? new FileDelivery.Streaming(name, json, file, receipts)
                    : new FileDelivery.Replacing(name, layout, file, receipts);
        } catch (IOException e) {
            throw CannectorsException.io("cannot write " + name, e);
        }
    }
}

package io.github.camelcannectors.output;

import io.github.camelcannectors.config.Keys;
import io.github.camelcannectors.config.ObjectShape;
import io.github.camelcannectors.config.Option;
import io.github.camelcannectors.config.Shapes;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.run.FileFormat;
import io.github.camelcannectors.run.Run;
import java.io.IOException;

/** Writes records to a file, which appears whole or not at all, or streams them to standard output. */
record FileOutput(String path, FileFormat format) implements Output {
    private static final Option<String> PATH = Option.required(
            "path", Shapes.text().nonEmpty(), "The file, from the working directory; - is standard output.");
    private static final ObjectShape<FileOutput> SHAPE = Keys.of(PATH, FileFormat.OPTION)
            .to(options -> new FileOutput(options.get(PATH), FileFormat.of(options, PATH)));

    /** Declares {@code type: file}. */
    public static final class Type implements OutputType {
        @Override
        public String name() {
            return "file";
        }

        @Override
        public ObjectShape<? extends Output> shape() {
            return SHAPE;
        }
    }

    @Override
    public boolean usesStandardOutput() {
        return path.equals(FileFormat.STANDARD_STREAM);
    }

    @Override
    public Delivery begin(Run run, Receipts receipts) {
        String name = usesStandardOutput() ? "standard output" : path;
        try {
            return new FileDelivery(name, run.dryRun() ? FileTarget.none() : FileTarget.open(path), format, receipts);
        } catch (IOException e) {
            throw CannectorsException.io("cannot write " + name, e);
        }
    }
}

package io.github.camelcannectors.input;

import io.github.camelcannectors.config.Keys;
import io.github.camelcannectors.config.ObjectShape;
import io.github.camelcannectors.config.Option;
import io.github.camelcannectors.config.Shapes;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.run.FileFormat;
import io.github.camelcannectors.run.Run;
import io.github.camelcannectors.value.FieldPath;
import io.github.camelcannectors.value.JsonReader;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads records from a file or from standard input, as they come. */
record FileInput(
        String path,
        @Nullable Path fallbackDirectory,
        FileFormat format,
        @Nullable FieldPath dataField,
        @Nullable Schedule schedule)
        implements PolledInput {
    private static final Option<String> PATH = Option.required(
            "path",
            Shapes.text().nonEmpty(),
            "The file, from the working directory or else beside the pipeline; - is standard input.");
    private static final Option<FieldPath> DATA_FIELD = Option.optional(
            "dataField",
            Shapes.text().nonEmpty().map(FieldPath::dotted),
            "The dotted path of the list of records inside an object.");
    private static final ObjectShape<FileInput> SHAPE = Keys.of(PATH, FileFormat.OPTION, DATA_FIELD, Schedule.OPTION)
            .to(options -> new FileInput(
                    options.get(PATH),
                    options.reading().file().directory(),
                    FileFormat.of(options, PATH),
                    options.find(DATA_FIELD),
                    options.find(Schedule.OPTION)));

    /** Declares {@code type: file}. */
    public static final class Type implements InputType {
        @Override
        public String name() {
            return "file";
        }

        @Override
        public ObjectShape<? extends Input> shape() {
            return SHAPE;
        }
    }

    /** Reads a file that no pipeline names. With an unknown extension it may be any sequence of JSON objects and lists. */
    static void readByExtension(Path file, RecordSink sink) {
        FileFormat format = FileFormat.ofExtension(file.toString()).orElse(FileFormat.JSONL);
        new FileInput(file.toString(), null, format, null, null).readFile(sink);
    }

    @Override
    public Poll begin(Run run) {
        return path.equals(FileFormat.STANDARD_STREAM) ? this::readStandardInput : this::readFile;
    }

    private void readStandardInput(RecordSink sink) {
        read("standard input", new FlushingInput(System.in, sink), sink);
    }

    private void readFile(RecordSink sink) {
        Path file = Path.of(path);
        if (!Files.exists(file) && fallbackDirectory != null && Files.exists(fallbackDirectory.resolve(file))) {
            file = fallbackDirectory.resolve(file);
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            read(path, bytes, sink);
        } catch (IOException e) {
            throw CannectorsException.io("cannot read " + path, e);
        }
    }

    private void read(String name, InputStream bytes, RecordSink sink) {
        try {
            new JsonRecords(name, JsonReader.of(bytes), format, sink).read(dataField);
        } catch (UncheckedIOException e) {
            throw CannectorsException.io("cannot read " + name, Objects.requireNonNull(e.getCause()));
        }
    }

    /** Lets the records so far through before it waits for more, as {@code tail -f} needs. */
    private static final class FlushingInput extends FilterInputStream {
        private final RecordSink sink;

        FlushingInput(InputStream source, RecordSink sink) {
            super(source);
            this.sink = sink;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            if (available() == 0) {
                sink.flush();
            }
            return super.read(target, offset, length);
        }
    }
}

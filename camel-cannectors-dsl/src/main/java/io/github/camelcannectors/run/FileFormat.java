package io.github.camelcannectors.run;

import java.util.Optional;

import io.github.camelcannectors.config.Option;
import io.github.camelcannectors.config.Options;
import io.github.camelcannectors.config.Shapes;
import io.github.camelcannectors.value.Text;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** How a file holds records. */
public enum FileFormat {
    /** One list. */
    JSON(".json"),
    /** One record a line. */
    JSONL(".jsonl", ".ndjson");

    /** The path that stands for standard input or standard output. */
    public static final String STANDARD_STREAM = "-";

    public static final Option<FileFormat> OPTION = Option.optional(
            "format", Shapes.choice(FileFormat.class), "By default, what the extension says; jsonl for the path -.");

    @SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
    private final List<String> extensions;

    FileFormat(String... extensions) {
        this.extensions = List.of(extensions);
    }

    public static Optional<FileFormat> ofExtension(String path) {
        return Stream.of(values())
                .filter(format -> format.extensions.stream().anyMatch(Text.lower(path)::endsWith))
                .findFirst();
    }

    /** The format that is written, else the one that the path shows. */
    public static FileFormat of(Options options, Option<String> pathOption) {
        FileFormat written = options.find(OPTION);
        String path = Text.lower(options.get(pathOption));
        if (path.indexOf('\0') >= 0) {
            throw options.refuse(pathOption, "the path is not valid");
        }
        if (written != null || path.equals(STANDARD_STREAM)) {
            return Objects.requireNonNullElse(written, JSONL);
        }
        return ofExtension(path)
                .orElseThrow(() ->
                        options.refuse(pathOption, "the extension does not tell the format; set the key \"format\""));
    }
}

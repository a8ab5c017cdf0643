package io.github.camelcannectors.cli;

import io.github.camelcannectors.config.Node;
import io.github.camelcannectors.config.SourceFile;
import io.github.camelcannectors.error.CannectorsException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Tells the pipelines of a folder from the tests, filter lists and data beside them. */
final class PipelineFiles {
    private static final Set<String> PIPELINE_KEYS = Set.of("input", "output", "connector");
    private static final int SAMPLE_BYTES = 1 << 16;

    private PipelineFiles() {}

    /** The operands, with each folder replaced by the pipelines that lie directly in it, by name. */
    static List<String> of(List<String> operands) {
        List<String> files = new ArrayList<>();
        for (String operand : operands) {
            Path path = Path.of(operand);
            files.addAll(Files.isDirectory(path) ? in(path) : List.of(operand));
        }
        return files;
    }

    private static List<String> in(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            List<String> files = entries.filter(PipelineFiles::isPipeline)
                    .map(Path::toString)
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw new CannectorsException("No pipeline file in " + folder);
            }
            return files;
        } catch (IOException e) {
            throw CannectorsException.io("cannot read " + folder, e);
        }
    }

    /** A pipeline with a typo must be refused, not vanish; JSON data or a JSON template need not parse. */
    private static boolean isPipeline(Path entry) {
        String name = entry.getFileName().toString().toLowerCase(Locale.ROOT);
        if (!name.matches("[^.].*\\.(json|ya?ml)") || Files.isDirectory(entry)) {
            return false;
        }
        try {
            return SourceFile.read(entry).parse() instanceof Node.Mapping root
                    && !Collections.disjoint(root.keys(), PIPELINE_KEYS);
        } catch (CannectorsException e) {
            return !name.endsWith(".json") || mentionsAnInput(entry);
        }
    }

    private static boolean mentionsAnInput(Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            return new String(bytes.readNBytes(SAMPLE_BYTES), StandardCharsets.UTF_8).contains("\"input\"");
        } catch (IOException e) {
            return true;
        }
    }
}

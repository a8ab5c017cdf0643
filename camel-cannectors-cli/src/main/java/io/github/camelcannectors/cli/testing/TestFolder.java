package io.github.camelcannectors.cli.testing;

import io.github.camelcannectors.config.Node;
import io.github.camelcannectors.config.SourceFile;
import io.github.camelcannectors.error.CannectorsException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells the test files of a folder from the pipelines, templates and data beside them. */
final class TestFolder {
    private static final Pattern DATA_FILE = Pattern.compile("(?i).*\\.(json|ya?ml)");
    private static final Pattern TEST_KEY = Pattern.compile("(?m)^\\W{0,3}tests *:|\"(tests|rule)\" *:|^[- ] rule:");
    private static final int SAMPLE_BYTES = 1 << 16;

    private TestFolder() {}

    /** The test files and the folders, by name. Hidden entries and links to folders are left out. */
    static List<Path> entries(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(TestFolder::mayHoldTests).sorted().toList();
        } catch (IOException e) {
            throw CannectorsException.io("cannot read " + folder, e);
        }
    }

    private static boolean mayHoldTests(Path entry) {
        String name = entry.getFileName().toString();
        if (name.startsWith(".")) {
            return false;
        }
        return Files.isDirectory(entry)
                ? !Files.isSymbolicLink(entry)
                : DATA_FILE.matcher(name).matches() && isTestFile(entry);
    }

    private static boolean isTestFile(Path path) {
        try {
            Node root = SourceFile.read(path).parse();
            return TestFile.isTestFile(root) || RuleSuite.isSuite(root);
        } catch (CannectorsException e) {
            return mayBeBrokenTestFile(path);
        }
    }

    /** A test file with a typo must fail, not vanish; a JSON template, which need not parse, must not. */
    private static boolean mayBeBrokenTestFile(Path path) {
        try (InputStream bytes = Files.newInputStream(path)) {
            return TEST_KEY.matcher(new String(bytes.readNBytes(SAMPLE_BYTES), StandardCharsets.UTF_8))
                    .find();
        } catch (IOException e) {
            return true;
        }
    }
}

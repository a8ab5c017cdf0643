package io.github.camelcannectors.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.camelcannectors.cli.testing.TestFile;
import io.github.camelcannectors.config.ModuleShape;
import io.github.camelcannectors.value.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Keeps the README and the docs true.
 *
 * <p>A {@code yaml test} block must pass, and a {@code yaml} block that is part of a pipeline must validate. A block
 * whose first line is a comment with a file name, such as {@code # orders.yaml}, is that file for the rest of its page.
 * The tables between {@code options} comments come from the declarations; {@code -Ddocs.rewrite} writes them.
 */
class DocsTest {
    private static final Path PROJECT = Path.of("..");
    private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```(\\w+)( test)?\\n(.*?)^ *```$");
    private static final Pattern FILE_NAME = Pattern.compile("\\A(?:#|//|--) (\\w[\\w./-]*\\.\\w+)\\n");
    private static final Pattern TABLE =
            Pattern.compile("(?ms)^(<!-- options: ([^\\n]+?) -->\\n).*?^(<!-- /options -->)");
    private static final Pattern PIPELINE_KEY = Pattern.compile("(?m)^(filters|input|output):");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]*)(?:#([^)\\s]+))?\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");
    private static final Pattern FLAG = Pattern.compile("--[a-z][a-z-]+");
    private static final Map<String, String> MISSING_PARTS =
            Map.of("name", "example", "input", "{type: file, path: in.json}", "output", "{type: file, path: out.json}");

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.walk(PROJECT.resolve("docs"))) {
            return Stream.concat(Stream.of(PROJECT.resolve("README.md")), docs.sorted())
                    .filter(page -> page.toString().endsWith(".md") && Files.exists(page))
                    .toList();
        }
    }

    @TestFactory
    List<DynamicTest> examplesHold(@TempDir Path scratch) throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Path page : pages()) {
            Path folder = Files.createTempDirectory(scratch, "page");
            String text = Files.readString(page);
            for (Matcher block = BLOCK.matcher(text); block.find(); ) {
                long line = text.substring(0, block.start()).lines().count() + 1;
                String source = block.group(3).stripTrailing().stripIndent() + "\n";
                boolean isTest = block.group(2) != null;
                boolean isPipeline = block.group(1).equals("yaml")
                        && PIPELINE_KEY.matcher(source).find();
                Matcher named = FILE_NAME.matcher(source);
                if (named.find()) {
                    Path file = folder.resolve(named.group(1));
                    Files.createDirectories(file.getParent());
                    Files.writeString(file, source);
                }
                if (isTest || isPipeline) {
                    Path file = Files.writeString(
                            folder.resolve("line-" + line + ".yaml"), isTest ? source : completed(source));
                    tests.add(dynamicTest(
                            PROJECT.relativize(page) + ":" + line, () -> succeeds(isTest ? "test" : "validate", file)));
                }
            }
        }
        assertThat(tests).isNotEmpty();
        return tests;
    }

    @Test
    void linksAndAnchorsResolve() throws IOException {
        List<Path> pages = new ArrayList<>(pages());
        Stream.of("CHANGELOG.md", "examples/README.md", "examples/pipelines/README.md")
                .forEach(page -> pages.add(PROJECT.resolve(page)));
        List<String> broken = new ArrayList<>();
        for (Path page : pages) {
            for (Matcher link = LINK.matcher(prose(page).replaceAll("`[^`\n]*`", "")); link.find(); ) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
                    broken.add(PROJECT.relativize(page) + ": " + link.group());
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    private static String prose(Path page) throws IOException {
        return BLOCK.matcher(Files.readString(page)).replaceAll("");
    }

    /** As GitHub makes them. */
    private static List<String> anchors(Path page) throws IOException {
        return HEADING.matcher(prose(page))
                .results()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    @Test
    void theReadmeListsEveryPage() throws IOException {
        String readme = Files.readString(PROJECT.resolve("README.md"));

        assertThat(pages().stream().skip(1))
                .allSatisfy(page -> assertThat(readme.substring(readme.indexOf("## Manual")))
                        .contains("(docs/" + page.getFileName() + ")"));
    }

    @Test
    void everyCommandAndFlagIsInTheManual() throws IOException {
        String page = Files.readString(PROJECT.resolve("docs/command-line.md"));
        List<String> commands = Pattern.compile("(?m)^  ([a-z]+)  ")
                .matcher(Result.of("help").out())
                .results()
                .map(line -> line.group(1))
                .toList();

        assertThat(commands)
                .contains("run")
                .allSatisfy(command -> assertThat(page)
                        .contains("`" + command)
                        .contains(FLAG.matcher(Result.of("help", command).out())
                                .results()
                                .map(MatchResult::group)
                                .toList()));
    }

    private static void succeeds(String command, Path file) {
        Result result = Result.of(command, file);
        assertThat(result.exitCode()).as("%s%s", result.out(), result.err()).isZero();
    }

    private static String completed(String fragment) {
        StringBuilder pipeline = new StringBuilder(fragment);
        MISSING_PARTS.forEach((key, value) -> {
            if (fragment.lines().noneMatch(line -> line.startsWith(key + ":"))) {
                pipeline.append(key).append(": ").append(value).append('\n');
            }
        });
        return pipeline.toString();
    }

    @TestFactory
    Stream<DynamicTest> optionTablesMatchTheDeclarations() throws IOException {
        Map<String, Object> schema = asJson(SchemaCommand.schema());
        return pages().stream()
                .map(page -> dynamicTest(PROJECT.relativize(page).toString(), () -> {
                    String current = TABLE.matcher(Files.readString(page))
                            .replaceAll(found -> Matcher.quoteReplacement(
                                    found.group(1) + table(found.group(2), schema) + found.group(3)));
                    if (System.getProperty("docs.rewrite") != null) {
                        Files.writeString(page, current);
                    }
                    assertThat(Files.readString(page).equals(current))
                            .as("The tables of %s are current. To write them: ./mvnw verify -Ddocs.rewrite", page)
                            .isTrue();
                }));
    }

    /** @param subject {@code pipeline}, {@code module}, {@code test}, or a kind and a type such as {@code filter set} */
    private static String table(String subject, Map<String, Object> schema) {
        Map<String, Object> common =
                asJson(ModuleShape.COMMON_KEYS.to(options -> options).schema());
        return switch (subject) {
            case "pipeline" -> OptionTable.of(schema, Map.of());
            case "module" -> OptionTable.of(common, Map.of());
            case "test" -> OptionTable.of(asJson(TestFile.TEST.schema()), Map.of());
            default -> moduleTable(subject.split(" ", 2), schema, OptionTable.properties(common));
        };
    }

    private static String moduleTable(String[] kindAndType, Map<String, Object> schema, Map<String, Object> common) {
        var types = OptionTable.variants(
                OptionTable.object(OptionTable.object(schema.get("$defs")).get(kindAndType[0])));
        assertThat(types).as("the types of %s", kindAndType[0]).containsKey(kindAndType[1]);
        Map<String, Object> module = types.get(kindAndType[1]);
        OptionTable.properties(module).remove("type");
        return OptionTable.of(module, common);
    }

    private static Map<String, Object> asJson(Map<String, Object> schema) {
        return OptionTable.object(Json.parse(Json.verbatim(schema)));
    }
}

package io.github.camelcannectors.input.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.camelcannectors.pipeline.Pipelines;
import io.github.camelcannectors.run.RunResult;
import io.github.camelcannectors.value.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileInputTest {
    private static final String CLEAN = "zip,town\n00420,Liège\n7,\"Ay, Marne\"\n";
    private static final List<Object> RECORDS =
            List.of(Map.of("zip", "00420", "town", "Liège"), Map.of("zip", "7", "town", "Ay, Marne"));

    @TempDir
    Path folder;

    private RunResult run(String path, String keys) {
        String yaml = """
                name: files
                input: {type: file, path: "${DIR}/%s", %s}
                output: {type: file, path: "${DIR}/out/records.json"}
                """.formatted(path, keys);
        return Pipelines.run(yaml, Map.of("DIR", folder.toString()));
    }

    private Object read(String path, String keys) throws IOException {
        assertThat(run(path, keys).failure()).isNull();
        return Json.parse(Files.readAllBytes(folder.resolve("out/records.json")));
    }

    private void write(String path, String content) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        Files.writeString(folder.resolve(path), content);
    }

    static Stream<Arguments> sameTables() {
        return Stream.of(
                arguments(CLEAN, ""),
                arguments(CLEAN.strip(), ""),
                arguments("\uFEFF" + CLEAN.replace("\n", "\r\n"), ""),
                arguments(CLEAN.replace("\n", "\r"), ""),
                arguments("zip;town\n00420;Liège\n7;Ay, Marne\n", ""),
                arguments("\"zip\";\"town\"\n\"00420\";\"Liège\"\n\"7\";\"Ay, Marne\"\n", ""),
                arguments("zip\ttown\n00420\tLiège\n7\tAy, Marne\n", ""),
                arguments("sep=^\r\nzip^town\r\n00420^Liège\r\n7^Ay, Marne\r\n", ""),
                arguments("\n,\nzip,town\n\n00420,Liège\n,\n  \n7,\"Ay, Marne\"\n\n\n", ""),
                arguments(CLEAN.replace("\n", ",,\n"), ""),
                arguments(",zip,,town\n,00420,,Liège\n,7,,\"Ay, Marne\"\n", ""),
                arguments("zip,town\n00420,Liège,\n7,\"Ay, Marne\",\n", ""),
                arguments("zip, town\n00420, Liège\n7, \"Ay, Marne\"\n", ""),
                arguments(" zip ,town \n00420,Liège\n7,\"Ay, Marne\"\n", ""),
                arguments(CLEAN + "Total,2\n\nEnd of report\n", "footerRows: 2"),
                arguments("Towns\r\n\r\n" + CLEAN, "skipRows: 2"),
                arguments("a,a\n00420,Liège\n7,\"Ay, Marne\"\n", "columns: [zip, town]"),
                arguments("00420,Liège\n7,\"Ay, Marne\"\n", "columns: [zip, town], header: false"),
                arguments("zip,town\n00420,Liège\n7,\"Ay, Marne\",\n", "raggedRows: true"),
                arguments("zip:town\n00420:Liège\n7:Ay, Marne\n", "delimiter: ':'"));
    }

    @ParameterizedTest
    @MethodSource("sameTables")
    void readsATableAsPeopleSaveIt(String content, String keys) throws IOException {
        write("in.csv", content);

        assertThat(read("in.csv", keys)).isEqualTo(RECORDS);
    }

    static Stream<Arguments> doubtfulTables() {
        return Stream.of(
                arguments("Towns\n\n" + CLEAN, "in.csv:3: ", "set skipRows: 2"),
                arguments("Towns\nof May\nzip;town\n1;Ay\n", "in.csv:3: ", "set skipRows: 2"),
                arguments("Towns,\n,\n" + CLEAN, "in.csv:3: column 2", "set skipRows: 2"),
                arguments("Towns, May\nzip;town;size\n1;Ay;2\n", "in.csv:2: ", "set skipRows: 1"),
                arguments("item;price, EUR\nnut;1,5\n", "in.csv:1: ", "\"delimiter\""),
                arguments(CLEAN + "TOTAL:,2\n", "in.csv:4: the last row", "footerRows: 1"),
                arguments("a,b,a\n1,2,3\n", "in.csv:1: two columns are named \"a\"", "\"columns\""),
                arguments(",a\n0,1\n", "in.csv:2: column 1", "\"columns\""),
                arguments("a,b\r\n\"1\r\n2\",3\r\n\r\n4\r\n", "in.csv:5: this row has 1 cell", "raggedRows"),
                arguments("a,b,c\n1,2,\n1,Ay, Marne,\n", "in.csv:3: this row has 4 cells", "in quotes"),
                arguments("a,b\n1,2\n3,\"4\n5,6\n", "in.csv:3: a quote", "quotes: false"),
                arguments("a,b\n1,\"2\n3,\"4\"\n", "in.csv:2: text follows", "quotes: false"),
                arguments("a,b\n1,\"" + "x".repeat(17 << 20), "in.csv:2: ", "limit of 16 Mi"),
                arguments("a" + ",".repeat(20_000), "in.csv:1: ", "limit of 16384"),
                arguments("PK\3\4\0\0", "in.csv:1: this is not text", "workbook"));
    }

    @ParameterizedTest(name = "{1}{2}")
    @MethodSource("doubtfulTables")
    void namesTheLineAndTheWayOut(String content, String place, String advice) throws IOException {
        write("in.csv", content);

        assertThat(run("in.csv", "").failure()).hasMessageContaining(place).hasMessageContaining(advice);
        assertThat(folder.resolve("out/records.json")).doesNotExist();
    }

    @Test
    void aByteOrderMarkIsNoPartOfAQuotedName() throws IOException {
        write("in.csv", "\uFEFF\"sku\",\"qty\"\r\n\"A,1\",2\r\n");

        assertThat(read("in.csv", "")).isEqualTo(List.of(Map.of("sku", "A,1", "qty", "2")));
    }

    @Test
    void readsExcelsUnicodeText() throws IOException {
        String content = "\uFEFFzip\ttown\r\n00420\tLiège\r\n7\t\"Ay, Marne\"\r\n";
        Files.writeString(folder.resolve("in.txt"), content, StandardCharsets.UTF_16LE);

        assertThat(read("in.txt", "format: tsv")).isEqualTo(RECORDS);
    }

    @Test
    void anotherEncodingMustBeNamed() throws IOException {
        Charset windows = Charset.forName("windows-1252");
        Files.writeString(folder.resolve("in.csv"), CLEAN, windows);
        Files.writeString(folder.resolve("late.csv"), "a\n" + "x\n".repeat(9000) + "é\n", windows);

        assertThat(run("late.csv", "").failure()).hasMessageContaining("late.csv:9002: the text is not UTF-8");
        assertThat(read("in.csv", "encoding: windows-1252")).isEqualTo(RECORDS);
    }

    @Test
    void aTotalMayBeWanted() throws IOException {
        write("in.csv", "a,b\nTotal,2\n");

        assertThat(read("in.csv", "footerRows: 0")).isEqualTo(List.of(Map.of("a", "Total", "b", "2")));
    }

    @Test
    void cellsKeepWhatTheyHold() throws IOException {
        write("in.csv", "a,b,c\n 1 ,\"say \"\"x\"\"\r\nthen\",5\" nail\n#2,\\n,\n");
        write("in.tsv", "a\tb\n\"Big\" box\t\n");

        assertThat(read("in.csv", ""))
                .isEqualTo(List.of(
                        Map.of("a", " 1 ", "b", "say \"x\"\r\nthen", "c", "5\" nail"),
                        Map.of("a", "#2", "b", "\\n", "c", "")));
        assertThat(read("in.tsv", "quotes: false")).isEqualTo(List.of(Map.of("a", "\"Big\" box", "b", "")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\uFEFF", "a,b\n"})
    void aTableMayBeEmpty(String content) throws IOException {
        write("in.csv", content);

        assertThat(read("in.csv", "")).isEqualTo(List.of());
    }

    @Test
    void aGlobReadsItsFilesInOrderEachByItsOwnHeader() throws IOException {
        write("in/b.csv", "town;zip\nAy, Marne;7\n");
        write("in/a.csv", "zip,town\n00420,Liège\n");
        write("in/._a.csv", "\0");
        write("in/old/c.csv", "zip\n9\n");
        write("[1].csv", CLEAN);

        assertThat(read("in/*.csv", "")).isEqualTo(RECORDS);
        assertThat((List<?>) read("in/**/*.csv", "")).hasSize(3);
        assertThat(read("[1].csv", "")).isEqualTo(RECORDS);
        assertThat(run("in/*.tsv", "").failure()).hasMessageContaining("*.tsv: no file matches it");
        assertThat(run("in/[.tsv", "").failure()).hasMessageContaining("nor a valid glob");
    }

    @Test
    void readsGzipAndRefusesOneThatIsCutShort() throws IOException {
        Path file = folder.resolve("in.csv.GZ");
        try (OutputStream bytes = new GZIPOutputStream(Files.newOutputStream(file))) {
            bytes.write(CLEAN.getBytes(StandardCharsets.UTF_8));
        }
        Files.write(folder.resolve("cut.csv.gz"), Arrays.copyOf(Files.readAllBytes(file), 30));

        assertThat(read("in.csv.GZ", "")).isEqualTo(RECORDS);
        assertThat(run("cut.csv.gz", "").failure()).hasMessageContaining("cut short");
    }

    @Test
    void refusesKeysOfAnotherFormat() {
        assertThatThrownBy(() -> run("in.json", "skipRows: 1")).hasMessageContaining("only the formats csv and tsv");
        assertThatThrownBy(() -> run("in.csv", "dataField: a")).hasMessageContaining("only the formats json");
        assertThatThrownBy(() -> run("in.csv", "header: false")).hasMessageContaining("needs the key \"columns\"");
    }
}

package io.github.camelcannectors.csv;

import io.github.camelcannectors.csv.Rows.Row;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.value.TextFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The first lines of a table, which show its dialect and whether something stands above its header. */
final class Opening {
    private static final int SAMPLE_LINES = 30;
    private static final int SAMPLE_CHARACTERS = 1 << 20;
    private static final Pattern DECLARATION = Pattern.compile("(?i)\"?sep=([^\"\r\n])\"?[,;\t ]*(?=[\r\n]|$)");

    private final String file;
    private final ReadSettings settings;
    private final BufferedReader text;
    private final String sample;
    private @Nullable Character declared;
    private int linesBefore;

    Opening(String file, Reader source, ReadSettings settings) throws IOException {
        this.file = file;
        this.settings = settings;
        this.text = new BufferedReader(source);
        Matcher declaration = DECLARATION.matcher(peek(1));
        if (declaration.lookingAt()) {
            declared = declaration.group(1).charAt(0);
            skipLine();
        }
        while (linesBefore < settings.skipRows()) {
            if (!skipLine()) {
                throw fault(linesBefore, "the file ends before the " + settings.skipRows() + " lines of skipRows do");
            }
        }
        this.sample = peek(SAMPLE_LINES);
        if (sample.lines().limit(1).anyMatch(line -> line.indexOf('\0') >= 0)) {
            throw fault(
                    linesBefore + 1,
                    "this is not text in " + settings.encoding() + ". Export a workbook as CSV; end the name of a"
                            + " compressed file in .gz; for UTF-16, set encoding: UTF-16LE");
        }
    }

    private String peek(int lines) throws IOException {
        text.mark(SAMPLE_CHARACTERS + 1);
        StringBuilder start = new StringBuilder();
        int ends = 0;
        int previous = 0;
        while (ends < lines && start.length() < SAMPLE_CHARACTERS) {
            int next = text.read();
            if (next < 0) {
                break;
            }
            ends += next == '\r' || (next == '\n' && previous != '\r') ? 1 : 0;
            start.append((char) next);
            previous = next;
        }
        text.reset();
        return start.toString();
    }

    private boolean skipLine() throws IOException {
        boolean present = text.readLine() != null;
        linesBefore += present ? 1 : 0;
        return present;
    }

    /** All rows from the header on. {@code usual} is the delimiter that the format suggests. */
    Rows rows(char usual) throws IOException {
        Character given = settings.delimiter() != null ? settings.delimiter() : declared;
        char delimiter = given != null ? given : findDelimiter(usual);
        Boolean trim = settings.trim();
        Dialect dialect = new Dialect(delimiter, settings.quotes(), trim != null ? trim : isSpaced(delimiter));
        return new Rows(file, text, dialect, linesBefore);
    }

    private char findDelimiter(char usual) throws IOException {
        List<Character> splitting = new ArrayList<>();
        List<Character> fitting = new ArrayList<>();
        for (char candidate : Dialect.COMMON_DELIMITERS.toCharArray()) {
            List<Row> rows = sampleRows(candidate);
            int width = rows.isEmpty() ? 0 : rows.get(0).width();
            if (width > 1) {
                splitting.add(candidate);
            }
            if (width > 1 && rows.stream().allMatch(row -> row.width() == width)) {
                fitting.add(candidate);
            }
        }
        if (splitting.isEmpty()) {
            refuseTitle();
            return usual;
        }
        // Cells often hold commas, and hardly ever tabs.
        if (fitting.contains('\t') || (usual == '\t' && splitting.contains(usual))) {
            return '\t';
        }
        if (fitting.size() == 1 || splitting.size() == 1) {
            return (fitting.isEmpty() ? splitting : fitting).get(0);
        }
        String candidates = splitting.stream().map(Dialect::spell).collect(Collectors.joining(" or "));
        throw fault(
                sampleRows(splitting.get(0)).get(0).line(),
                "the cells may be divided by " + candidates + "; set the key \"delimiter\"" + titleHint());
    }

    /** A first row of one cell is the header of a single column only if no delimiter divides the rows below it. */
    private void refuseTitle() throws IOException {
        Row widest = likelyHeader();
        if (widest != null) {
            throw fault(
                    widest.line(),
                    "this row has " + widest.width() + " cells, but the first row has one" + titleHint()
                            + ". If the table has one column, set \"delimiter\" to a character that it does not hold");
        }
    }

    /** The end of a message, which says how to pass over a title where the file seems to have one. */
    String titleHint() throws IOException {
        Row header = likelyHeader();
        return header == null
                ? ""
                : ". If line " + header.line() + " is the header, set skipRows: " + (header.line() - 1);
    }

    /** The first row that fills the most cells, unless the table starts with it. */
    private @Nullable Row likelyHeader() throws IOException {
        Row fullest = null;
        boolean first = false;
        for (char candidate : Dialect.COMMON_DELIMITERS.toCharArray()) {
            List<Row> rows = sampleRows(candidate);
            for (Row row : rows) {
                if (row.filled() > (fullest == null ? 1 : fullest.filled())) {
                    fullest = row;
                    first = row.line() == rows.get(0).line();
                }
            }
        }
        return first ? null : fullest;
    }

    /** Whether the table is typed as {@code name, city, age}. */
    private boolean isSpaced(char delimiter) throws IOException {
        List<Row> rows = sampleRows(delimiter);
        List<String> names = rows.isEmpty()
                ? List.of()
                : rows.get(0).cells().stream()
                        .skip(1)
                        .filter(name -> !name.isEmpty())
                        .toList();
        return !names.isEmpty() && names.stream().allMatch(name -> name.startsWith(" "));
    }

    private List<Row> sampleRows(char delimiter) throws IOException {
        List<Row> found = new ArrayList<>();
        Rows rows = new Rows(
                file,
                new StringReader(sample.replace(TextFiles.INVALID, '?')),
                new Dialect(delimiter, settings.quotes(), false),
                linesBefore);
        try {
            for (Row row = rows.next(); row != null; row = rows.next()) {
                found.add(row);
            }
        } catch (CannectorsException wrongDelimiterOrEndOfSample) {
            return found;
        }
        boolean cut = sample.length() == SAMPLE_CHARACTERS && found.size() > 1;
        return cut ? found.subList(0, found.size() - 1) : found;
    }

    private CannectorsException fault(int line, String message) {
        return Rows.fault(file, Math.max(line, 1), message);
    }
}

package io.github.camelcannectors.transport.sql;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A file of {@code host:port:database:user:password} lines, as {@code passfile} names one. */
final class PasswordFile {
    private static final String FIELD = "((?:[^:\\\\]++|\\\\.)*+)";
    private static final Pattern LINE = Pattern.compile((FIELD + ":").repeat(4) + FIELD + ".*");

    private PasswordFile() {}

    /** The password of the first line that matches. As for libpq, a file that cannot be read has none. */
    static Optional<String> find(String file, List<String> wanted) {
        try {
            return Files.readAllLines(Path.of(file)).stream()
                    .map(LINE::matcher)
                    .filter(line -> line.matches() && fits(line, wanted))
                    .map(line -> field(line, wanted.size()))
                    .findFirst();
        } catch (IOException | InvalidPathException unreadable) {
            return Optional.empty();
        }
    }

    private static boolean fits(Matcher line, List<String> wanted) {
        return IntStream.range(0, wanted.size())
                .allMatch(index ->
                        line.group(index + 1).equals("*") || field(line, index).equals(wanted.get(index)));
    }

    private static String field(Matcher line, int index) {
        return line.group(index + 1).replaceAll("\\\\(.)", "$1");
    }
}

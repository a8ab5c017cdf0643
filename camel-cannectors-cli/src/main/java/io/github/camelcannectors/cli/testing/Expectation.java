package io.github.camelcannectors.cli.testing;

import io.github.camelcannectors.error.CannectorsException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a test of filters or of a template must end in: a value, or else the given failure. */
record Expectation(@Nullable Object value, @Nullable Failure failure) {
    /** The words of {@code expectError}. */
    enum Failure {
        /** It is refused before any record is read. */
        INVALID,
        /** A record makes it fail. */
        FAILED;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    List<String> checkResult(String what, @Nullable Object result) {
        if (failure == null) {
            return Diff.between(what, value, result);
        }
        return List.of("expected the error \"" + failure.word() + "\", but there was none", "  + " + Diff.show(result));
    }

    List<String> checkFailure(Failure actual, CannectorsException cause) {
        if (actual == failure) {
            return List.of();
        }
        String expected = failure == null ? "no error" : "the error \"" + failure.word() + "\"";
        List<String> lines = new ArrayList<>();
        lines.add("expected " + expected + ", but got \"" + actual.word() + "\":");
        cause.getMessage().lines().forEach(line -> lines.add("  " + line));
        return lines;
    }
}

package io.github.camelcannectors.config;

import io.github.camelcannectors.value.Secrets;
import io.github.camelcannectors.value.Text;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shows a span: its source line without credentials, and carets under it. */
final class Excerpt {
    private static final int CONTEXT_CHARS = 100;
    private static final String VALUE = "(\"[^\"]*+\"?|'[^']*+'?|[^\\s,{}\\[][^,}]*+)";

    /** A file that does not parse, or a misspelt key, leaves credentials unknown, so we also go by their look. */
    private static final List<Pattern> LIKELY_CREDENTIALS = List.of(
            Pattern.compile("(?i)(?:pas+w\\w{0,4}|pwd|secret|token|(?:api|private)[-_]?key|authorization|cookie"
                    + "|connection_?string|(?<!\\w)key(?=[\"']?\\s*+:\\s*+[\"']?+[^{]))[\"']?\\s*+:\\s*+" + VALUE),
            Pattern.compile("://[^/\\s:@]*+:([^/\\s]+)@"));

    private Excerpt() {}

    static String of(Span span, Secrets secrets) {
        String text = span.file().text();
        String line = text.substring(span.lineStart(), span.lineEnd()).stripTrailing();
        if (line.isBlank()) {
            return "";
        }
        BitSet hidden = hidden(line, secrets);
        int start = Math.min(span.start() - span.lineStart(), line.length());
        int end = Math.min(span.end() - span.lineStart(), Math.min(line.length(), start + CONTEXT_CHARS));
        int from = Math.max(0, start - CONTEXT_CHARS);
        int to = Math.min(line.length(), end + CONTEXT_CHARS);
        String before = (from > 0 ? "..." : "") + show(line, from, start, hidden);
        String marked = show(line, start, end, hidden);
        String after = show(line, end, to, hidden) + (to < line.length() ? "..." : "");
        return before + marked + after + "\n" + " ".repeat(Text.length(before))
                + "^".repeat(Math.max(1, Text.length(marked)));
    }

    private static BitSet hidden(String line, Secrets secrets) {
        BitSet hidden = secrets.find(line);
        for (Pattern pattern : LIKELY_CREDENTIALS) {
            Matcher match = pattern.matcher(line);
            while (match.find()) {
                if (!match.group(1).matches("[\"']?\\$(\\{[^}]*}?)?[\"']?")) {
                    hidden.set(match.start(1), match.end(1));
                }
            }
        }
        return hidden;
    }

    private static String show(String line, int from, int to, BitSet hidden) {
        StringBuilder shown = new StringBuilder();
        for (int index = from; index < to; index++) {
            if (!hidden.get(index)) {
                shown.append(Character.isISOControl(line.charAt(index)) ? ' ' : line.charAt(index));
            } else if (index == 0 || !hidden.get(index - 1)) {
                shown.append(Secrets.REDACTED);
            }
        }
        return shown.toString();
    }
}

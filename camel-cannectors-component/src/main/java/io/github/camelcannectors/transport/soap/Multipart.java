package io.github.camelcannectors.transport.soap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelcannectors.value.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.ContentType;
import org.jspecify.annotations.Nullable;

/**
 * A multipart response, split into its envelope and its attachments.
 *
 * <p>CXF's own reader takes the first part for the envelope whatever {@code start} says, and so does not serve.
 */
record Multipart(Attachment envelope, List<Attachment> attachments) {
    private static final Pattern QUOTED = Pattern.compile("=(?:(\\p{XDigit}{2})|[ \\t]*+\\r?\\n)");

    static Multipart read(byte[] body, ContentType type) {
        List<Attachment> parts = split(body, type.getParameter("boundary"));
        String start = withoutBrackets(Objects.requireNonNullElse(type.getParameter("start"), ""));
        int root = Math.max(
                0,
                start.isEmpty()
                        ? 0
                        : parts.stream().map(Attachment::contentId).toList().indexOf(start));
        Attachment envelope = parts.remove(root);
        if (parts.stream().anyMatch(part -> part.contentId().isEmpty())) {
            throw XmlDocument.malformed("an attachment has no Content-ID");
        }
        return new Multipart(envelope, parts);
    }

    private static List<Attachment> split(byte[] body, @Nullable String boundary) {
        if (boundary == null || boundary.isEmpty()) {
            throw XmlDocument.malformed("its multipart Content-Type has no boundary");
        }
        // One character for each byte. The first delimiter needs no line break before it.
        String text = "\n" + new String(body, ISO_8859_1);
        String delimiter = "\n--" + boundary;
        List<Attachment> parts = new ArrayList<>();
        int position = nextDelimiter(text, delimiter, 0);
        while (!text.startsWith("--", position + delimiter.length())) {
            int lineEnd = text.indexOf('\n', position + 1);
            position = nextDelimiter(text, delimiter, lineEnd);
            boolean crlf = text.charAt(lineEnd - 1) == '\r' && text.charAt(position - 1) == '\r';
            parts.add(part(text, lineEnd + 1, crlf ? position - 1 : position));
        }
        if (parts.isEmpty()) {
            throw XmlDocument.malformed("its multipart body has no part");
        }
        return parts;
    }

    private static int nextDelimiter(String text, String delimiter, int from) {
        int position = from < 0 ? from : text.indexOf(delimiter, from);
        for (; position >= 0; position = text.indexOf(delimiter, position + 1)) {
            int after = position + delimiter.length();
            if (text.startsWith("--", after) || (after < text.length() && XmlReaders.isSpace(text.charAt(after)))) {
                return position;
            }
        }
        throw XmlDocument.malformed("its multipart body ends before the closing boundary");
    }

    private static Attachment part(String text, int start, int end) {
        Map<String, StringBuilder> headers = new HashMap<>();
        StringBuilder value = new StringBuilder();
        int position = start;
        while (position < end) {
            int lineEnd = text.indexOf('\n', position);
            String line = text.substring(position, lineEnd).stripTrailing();
            position = lineEnd + 1;
            int colon = line.indexOf(':');
            if (line.isEmpty()) {
                break;
            } else if (XmlReaders.isSpace(line.charAt(0))) {
                value.append(' ').append(line.strip());
            } else if (colon > 0) {
                value = new StringBuilder(line.substring(colon + 1));
                headers.put(Text.lower(line.substring(0, colon)), value);
            }
        }
        String content = text.substring(Math.min(position, end), end);
        boolean quoted = header(headers, "content-transfer-encoding").equalsIgnoreCase("quoted-printable");
        return new Attachment(
                withoutBrackets(header(headers, "content-id")),
                header(headers, "content-type"),
                (quoted ? unquote(content) : content).getBytes(ISO_8859_1));
    }

    private static String header(Map<String, StringBuilder> headers, String name) {
        StringBuilder value = headers.get(name);
        return value == null ? "" : new String(value.toString().strip().getBytes(ISO_8859_1), UTF_8);
    }

    private static String unquote(String content) {
        return QUOTED.matcher(content).replaceAll(escape -> {
            String hex = escape.group(1);
            return hex == null ? "" : Matcher.quoteReplacement(Character.toString(Integer.parseInt(hex, 16)));
        });
    }

    static String withoutBrackets(String id) {
        return id.startsWith("<") && id.endsWith(">") ? id.substring(1, id.length() - 1) : id;
    }
}

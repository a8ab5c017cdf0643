package io.github.camelcannectors.transport.soap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.camelcannectors.value.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.ContentType;

/**
 * Splits a multipart response into its envelope, which streams, and its attachments.
 *
 * <p>CXF's own reader takes the first part for the envelope whatever {@code start} says, and so does not serve.
 */
final class Multipart {
    private static final Pattern QUOTED = Pattern.compile("=(?:(\\p{XDigit}{2})|[ \\t]*+\\r?\\n)");

    private final PartStream parts;
    private final String start;
    private final List<Attachment> attachments = new ArrayList<>();
    private final Map<String, StringBuilder> headers = new HashMap<>();
    private boolean ended;

    record Envelope(String contentType, InputStream content) {}

    Multipart(InputStream body, ContentType type) {
        String boundary = type.getParameter("boundary");
        if (boundary == null || boundary.isEmpty()) {
            throw XmlDocument.malformed("its multipart Content-Type has no boundary");
        }
        parts = new PartStream(body, boundary);
        start = withoutBrackets(Objects.requireNonNullElse(type.getParameter("start"), ""));
    }

    /** The part that {@code start} names, else the first. */
    Envelope envelope() throws IOException {
        while (nextPart()) {
            if (start.isEmpty() || start.equals(contentId())) {
                return new Envelope(header("content-type"), content());
            }
            keepAttachment();
        }
        if (attachments.isEmpty()) {
            throw XmlDocument.malformed("its multipart body has no part");
        }
        Attachment first = attachments.remove(0);
        return new Envelope(first.contentType(), new ByteArrayInputStream(first.data()));
    }

    /** All other parts. Ask once the envelope has been read. */
    List<Attachment> attachments() throws IOException {
        while (nextPart()) {
            keepAttachment();
        }
        if (attachments.stream().anyMatch(part -> part.contentId().isEmpty())) {
            throw XmlDocument.malformed("an attachment has no Content-ID");
        }
        return attachments;
    }

    private boolean nextPart() throws IOException {
        ended = ended || !parts.nextPart();
        if (!ended) {
            readHeaders();
        }
        return !ended;
    }

    private void readHeaders() throws IOException {
        headers.clear();
        StringBuilder value = new StringBuilder();
        for (String line = parts.readLine(); !line.isBlank(); line = parts.readLine()) {
            int colon = line.indexOf(':');
            if (XmlReaders.isSpace(line.charAt(0))) {
                value.append(' ').append(line.strip());
            } else if (colon > 0) {
                value = new StringBuilder(line.substring(colon + 1).strip());
                headers.put(Text.lower(line.substring(0, colon)), value);
            }
        }
    }

    private String header(String name) {
        return Objects.toString(headers.get(name), "").strip();
    }

    private String contentId() {
        return withoutBrackets(header("content-id"));
    }

    private void keepAttachment() throws IOException {
        attachments.add(
                new Attachment(contentId(), header("content-type"), content().readAllBytes()));
    }

    private InputStream content() throws IOException {
        return header("content-transfer-encoding").equalsIgnoreCase("quoted-printable")
                ? new ByteArrayInputStream(unquote(parts.readAllBytes()))
                : parts;
    }

    private static byte[] unquote(byte[] content) {
        // One character for each byte.
        return QUOTED.matcher(new String(content, ISO_8859_1))
                .replaceAll(escape -> {
                    String hex = escape.group(1);
                    return hex == null ? "" : Matcher.quoteReplacement(Character.toString(Integer.parseInt(hex, 16)));
                })
                .getBytes(ISO_8859_1);
    }

    static String withoutBrackets(String id) {
        return id.startsWith("<") && id.endsWith(">") ? id.substring(1, id.length() - 1) : id;
    }
}

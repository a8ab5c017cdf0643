package io.github.camelcannectors.transport.soap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelcannectors.value.Text;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the bytes of a response into text, as XML and then as HTTP say. */
final class XmlEncoding {
    private static final int DECLARATION_BYTES = 1024;
    private static final Pattern DECLARATION =
            Pattern.compile("[^<]*+<\\?xml\\s[^>]*?encoding\\s*=\\s*[\"']([\\w.:-]+)[\"']");

    private XmlEncoding() {}

    /** @param labelled the charset of the {@code Content-Type}, which counts only for bytes that are not UTF-8 */
    static String decode(byte[] bytes, @Nullable Charset labelled) {
        String start = new String(bytes, 0, Math.min(bytes.length, DECLARATION_BYTES), ISO_8859_1);
        if (start.startsWith("\u00fe\u00ff") || start.startsWith("\u00ff\u00fe") || start.startsWith("\0<")) {
            return new String(bytes, StandardCharsets.UTF_16);
        }
        if (start.startsWith("<\0")) {
            return new String(bytes, StandardCharsets.UTF_16LE);
        }
        Charset declared = declared(start);
        try {
            return declared.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            if (labelled == null || labelled.equals(declared) || !declared.equals(UTF_8)) {
                throw XmlDocument.malformed("it is not " + declared + " text");
            }
            return new String(bytes, labelled);
        }
    }

    private static Charset declared(String start) {
        Matcher declaration = DECLARATION.matcher(start);
        // A declaration that can be read byte by byte is wrong to say UTF-16, as those of .NET often do.
        if (!declaration.lookingAt() || Text.upper(declaration.group(1)).startsWith("UTF-16")) {
            return UTF_8;
        }
        try {
            return Charset.forName(declaration.group(1));
        } catch (IllegalArgumentException e) {
            throw XmlDocument.malformed("its encoding " + Text.quote(declaration.group(1)) + " is unknown");
        }
    }
}

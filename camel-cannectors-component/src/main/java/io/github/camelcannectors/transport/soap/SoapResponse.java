package io.github.camelcannectors.transport.soap;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.error.Category;
import io.github.camelcannectors.transport.http.Headers;
import io.github.camelcannectors.transport.http.Response;
import io.github.camelcannectors.value.Text;
import io.github.camelcannectors.value.Values;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hc.core5.http.ContentType;
import org.jspecify.annotations.Nullable;

/**
 * An answer that holds no fault.
 *
 * @param document the XML as a map; null when the body is empty
 */
public record SoapResponse(int status, @Nullable Map<String, @Nullable Object> document, List<Attachment> attachments) {
    /** Throws the fault that the response holds, or the reason why it cannot be read. */
    public static SoapResponse read(Response response) throws IOException {
        return parse(response, new ByteArrayInputStream(response.bytes()), Overflow.NONE)
                .unlessFault();
    }

    /** As {@link #read}, but the body is parsed as it arrives, and cannot be asked for again. */
    public static SoapResponse stream(Response response, Overflow overflow) throws IOException {
        SoapResponse parsed = parse(response, response.body(), overflow);
        // An answer that breaks off is none, and only one that was read to its end frees its connection.
        response.body().transferTo(OutputStream.nullOutputStream());
        return parsed.unlessFault();
    }

    /** The failure for an error status: its fault where it has one. */
    static CannectorsException refusal(Response response, CannectorsException standard) throws IOException {
        try {
            return Objects.requireNonNullElse(
                    parse(response, response.body(), Overflow.NONE).fault(), standard);
        } catch (CannectorsException notXml) {
            return standard;
        }
    }

    private static SoapResponse parse(Response response, InputStream body, Overflow overflow) throws IOException {
        ContentType type = contentType(response.headers().get(Headers.CONTENT_TYPE));
        if (type == null || !Text.lower(type.getMimeType()).startsWith("multipart/")) {
            return new SoapResponse(response.status(), XmlDocument.read(body, charset(type), overflow), List.of());
        }
        Multipart parts = new Multipart(body, type);
        Multipart.Envelope envelope = parts.envelope();
        Map<String, @Nullable Object> document =
                XmlDocument.read(envelope.content(), charset(contentType(envelope.contentType())), overflow);
        return new SoapResponse(response.status(), document, parts.attachments());
    }

    private static @Nullable Charset charset(@Nullable ContentType type) {
        return type == null ? null : type.getCharset();
    }

    private static @Nullable ContentType contentType(@Nullable String header) {
        try {
            return ContentType.parseLenient(header);
        } catch (IllegalArgumentException unreadable) {
            return null;
        }
    }

    /** The document, for a module that cannot do without one. */
    public Map<String, @Nullable Object> requireDocument() {
        if (document == null) {
            throw XmlDocument.malformed("it is empty");
        }
        return document;
    }

    /** The text of an element, whether or not it has attributes; empty when it has none or is missing. */
    public static String textOf(@Nullable Object element) {
        Map<String, @Nullable Object> members = Values.asObject(element);
        return (members == null ? element : members.get(XmlDocument.TEXT)) instanceof String text ? text : "";
    }

    SoapResponse unlessFault() {
        CannectorsException fault = fault();
        if (fault != null) {
            throw fault;
        }
        // A login or maintenance page may well be XML, and must not pass for a receipt.
        if (document != null && document.keySet().stream().anyMatch("html"::equalsIgnoreCase)) {
            throw XmlDocument.malformed("it is an HTML page");
        }
        return this;
    }

    private @Nullable CannectorsException fault() {
        Object root = document == null || document.isEmpty()
                ? null
                : document.values().iterator().next();
        Object fault = child(child(root, "Body"), "Fault");
        if (fault == null) {
            return null;
        }
        String code = textOf(either(child(fault, "faultcode"), child(child(fault, "Code"), "Value")));
        String reason = textOf(either(child(fault, "faultstring"), child(child(fault, "Reason"), "Text")));
        Category category = switch (Text.lower(code.substring(code.lastIndexOf(':') + 1))) {
            case "client", "sender" -> Category.VALIDATION;
            case "server", "receiver" -> Category.SERVER;
            default -> Category.UNKNOWN;
        };
        return new CannectorsException("SOAP fault " + code + ": " + reason)
                .category(category)
                .retryable(category == Category.SERVER)
                .statusCode(status);
    }

    private static @Nullable Object either(@Nullable Object first, @Nullable Object second) {
        return first != null ? first : second;
    }

    /** The last child of that name. */
    private static @Nullable Object child(@Nullable Object element, String name) {
        Map<String, @Nullable Object> members = Values.asObject(element);
        Object child = members == null ? null : members.get(name);
        return child instanceof List<?> repeated && !repeated.isEmpty() ? repeated.get(repeated.size() - 1) : child;
    }
}

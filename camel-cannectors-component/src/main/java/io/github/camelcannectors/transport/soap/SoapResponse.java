package io.github.camelcannectors.transport.soap;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.error.Category;
import io.github.camelcannectors.transport.http.Headers;
import io.github.camelcannectors.transport.http.Response;
import io.github.camelcannectors.value.Text;
import io.github.camelcannectors.value.Values;
import java.io.IOException;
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
        SoapResponse parsed = parse(response);
        CannectorsException fault = parsed.fault();
        if (fault != null) {
            throw fault;
        }
        return parsed;
    }

    /** The failure for an error status: its fault where it has one. */
    public static CannectorsException refusal(Response response, CannectorsException standard) throws IOException {
        try {
            return Objects.requireNonNullElse(parse(response).fault(), standard);
        } catch (CannectorsException notXml) {
            return standard;
        }
    }

    private static SoapResponse parse(Response response) throws IOException {
        byte[] xml = response.bytes();
        ContentType type = contentType(response.headers().get(Headers.CONTENT_TYPE));
        List<Attachment> attachments = List.of();
        if (type != null && Text.lower(type.getMimeType()).startsWith("multipart/")) {
            Multipart parts = Multipart.read(xml, type);
            xml = parts.envelope().data();
            type = contentType(parts.envelope().contentType());
            attachments = parts.attachments();
        }
        String text = XmlEncoding.decode(xml, type == null ? null : type.getCharset());
        return new SoapResponse(response.status(), text.isBlank() ? null : XmlDocument.read(text), attachments);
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

    @Nullable
    CannectorsException fault() {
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

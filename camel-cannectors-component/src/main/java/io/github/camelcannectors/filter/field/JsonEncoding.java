package io.github.camelcannectors.filter.field;

import io.github.camelcannectors.config.Option;
import io.github.camelcannectors.config.Shapes;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.value.Json;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** How a field holds JSON text, and the options of the two filters that read and write it. */
enum JsonEncoding {
    TEXT,
    BASE64;

    static final Option<Field> FIELD = Option.required(
            "field",
            FieldOptions.dataField(true),
            "A path, or a reference to the key, the payload before or after, or a field in them.");
    static final Option<JsonEncoding> ENCODING = Option.withDefault(
            "encoding",
            Shapes.choice(JsonEncoding.class).trimmed(),
            TEXT,
            "Whether the field holds the JSON text itself, or its base64.");

    String encode(Object value) {
        return this == TEXT ? Json.text(value) : Base64.getEncoder().encodeToString(Json.bytes(value));
    }

    @Nullable
    Object decode(String held) {
        return Json.parse(this == TEXT ? held : fromBase64(held));
    }

    private static String fromBase64(String held) {
        // The JDK's decoder would take a value that was cut short for one without padding.
        if (held.length() % 4 != 0) {
            throw notBase64();
        }
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(Base64.getDecoder().decode(held)))
                    .toString();
        } catch (IllegalArgumentException e) {
            throw notBase64();
        } catch (CharacterCodingException e) {
            throw new CannectorsException("the base64 does not hold UTF-8 text", e);
        }
    }

    private static CannectorsException notBase64() {
        return new CannectorsException("it is not standard base64 with padding");
    }
}

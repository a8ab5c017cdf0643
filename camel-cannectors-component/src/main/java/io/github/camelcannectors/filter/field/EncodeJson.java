package io.github.camelcannectors.filter.field;

import io.github.camelcannectors.config.Keys;
import io.github.camelcannectors.config.ObjectShape;
import io.github.camelcannectors.filter.FilterType;
import io.github.camelcannectors.filter.RecordContext;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Replaces a value with its JSON text: a Message Translator. */
record EncodeJson(Field field, JsonEncoding encoding) implements FieldFilter.Edit {
    private static final ObjectShape<FieldFilter> SHAPE = Keys.of(JsonEncoding.FIELD, JsonEncoding.ENCODING)
            .to(options -> FieldFilter.of(
                    new EncodeJson(options.get(JsonEncoding.FIELD), options.get(JsonEncoding.ENCODING))));

    /** Declares {@code type: json.encode}. */
    public static final class Type extends FilterType {
        public Type() {
            super("json.encode", () -> SHAPE);
        }
    }

    @Override
    public void apply(Map<String, @Nullable Object> record, RecordContext context) {
        Object value = field.read(record);
        boolean rawAlready = field.part() == Field.Part.SLOT && value instanceof String;
        if (value != null && !rawAlready) {
            field.write(record, encoding.encode(value));
        }
    }
}

package io.github.camelcannectors.filter.field;

import io.github.camelcannectors.config.Keys;
import io.github.camelcannectors.config.ObjectShape;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.filter.FilterType;
import io.github.camelcannectors.filter.RecordContext;
import io.github.camelcannectors.value.Values;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Replaces JSON text with its value: a Message Translator. */
record DecodeJson(Field field, JsonEncoding encoding) implements FieldFilter.Edit {
    private static final ObjectShape<FieldFilter> SHAPE = Keys.of(JsonEncoding.FIELD, JsonEncoding.ENCODING)
            .to(options -> FieldFilter.of(
                    new DecodeJson(options.get(JsonEncoding.FIELD), options.get(JsonEncoding.ENCODING))));

    /** Declares {@code type: json.decode}. */
    public static final class Type extends FilterType {
        public Type() {
            super("json.decode", () -> SHAPE);
        }
    }

    @Override
    public void apply(Map<String, @Nullable Object> record, RecordContext context) {
        Object value = field.read(record);
        if (value == null || Values.asObject(value) != null) {
            return;
        }
        if (value instanceof Number || value instanceof Boolean || Values.asList(value) != null) {
            throw new CannectorsException("it is " + Values.kind(value) + ", not a string with JSON text");
        }
        String held = Values.text(value);
        Object decoded = held.isEmpty() ? null : encoding.decode(held);
        if (field.part() == Field.Part.SLOT && !Reference.fitsSlot(decoded)) {
            throw new CannectorsException(
                    "its JSON is " + Values.kind(decoded) + ", but it can hold only an object, a string or null");
        }
        field.write(record, decoded);
    }
}

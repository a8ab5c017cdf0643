package io.github.camelcannectors.transport.http;

import io.github.camelcannectors.config.Keys;
import io.github.camelcannectors.config.Option;
import io.github.camelcannectors.config.Shape;
import io.github.camelcannectors.config.Shapes;
import io.github.camelcannectors.value.FieldPath;
import io.github.camelcannectors.value.Numbers;
import io.github.camelcannectors.value.Text;
import io.github.camelcannectors.value.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An item of {@code keys}: a field of the record that goes into the path, the query or a header. */
record RecordKey(FieldPath field, Place place, String name) {
    enum Place {
        PATH,
        QUERY,
        HEADER
    }

    private static final Option<FieldPath> FIELD =
            Option.required("field", Shapes.path(), "The path of the value in the record.");
    private static final Option<Place> PLACE =
            Option.required("paramType", Shapes.choice(Place.class), "Where the value is sent.");
    private static final Option<String> NAME = Option.required(
            "paramName",
            Shapes.text().nonEmpty(),
            "The name of the {placeholder} in the endpoint, the parameter or the header.");

    static final Shape<RecordKey> SHAPE = Keys.of(FIELD, PLACE, NAME).to(options -> {
        if (options.get(PLACE) == Place.HEADER && !Headers.isToken(options.get(NAME))) {
            throw options.refuse(NAME, "invalid header name " + Text.quote(options.get(NAME)));
        }
        return new RecordKey(options.get(FIELD), options.get(PLACE), options.get(NAME));
    });

    String read(Map<String, @Nullable Object> record) {
        Object value = field.read(record);
        if (value == null) {
            throw new KeyException(field, field.exists(record) ? "is null" : "is missing");
        }
        if (value instanceof Map || value instanceof List) {
            throw new KeyException(field, value instanceof Map ? "is an object" : "is a list");
        }
        if (value instanceof Number number && !(number instanceof Long)) {
            if (!Numbers.isFinite(number)) {
                throw new KeyException(field, "is not a finite number");
            }
            return Numbers.toBigDecimal(number).stripTrailingZeros().toPlainString();
        }
        String text = Values.text(value);
        if (text.isEmpty()) {
            throw new KeyException(field, "is empty");
        }
        return text;
    }
}

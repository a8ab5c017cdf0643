package io.github.camelcannectors.filter.field;

import io.github.camelcannectors.config.Keys;
import io.github.camelcannectors.config.ObjectShape;
import io.github.camelcannectors.config.Option;
import io.github.camelcannectors.config.Shapes;
import io.github.camelcannectors.filter.FilterType;
import io.github.camelcannectors.filter.RecordContext;
import io.github.camelcannectors.value.Conversions;
import io.github.camelcannectors.value.Times;
import io.github.camelcannectors.value.Values;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a scalar into another type: a Message Translator. */
record ConvertField(Field field, Target target) implements FieldFilter.Edit {
    private static final Option<Field> FIELD = Option.required(
            "field", FieldOptions.dataField(false), "A path, or a reference to a field inside the key or the payload.");
    private static final Option<Target> TO =
            Option.required("to", Shapes.choice(Target.class).trimmed(), "The type to convert to.");
    private static final ObjectShape<FieldFilter> SHAPE =
            Keys.of(FIELD, TO).to(options -> FieldFilter.of(new ConvertField(options.get(FIELD), options.get(TO))));

    private static final Pattern RFC_3339 = Pattern.compile(
            "(\\d{4})-(\\d\\d)-(\\d\\d)T(\\d\\d?):(\\d\\d):(\\d\\d)(?:[.,](\\d++))?(Z|[+-](?:[01]\\d|2[0-3]):[0-5]\\d)");

    enum Target {
        STRING("a string"),
        INT("an integer of 64 bits"),
        FLOAT("a number"),
        BOOL("a boolean"),
        TIME("a time; write RFC 3339 or Unix nanoseconds");

        private final String description;

        Target(String description) {
            this.description = description;
        }
    }

    /** Declares {@code type: field.convert}. */
    public static final class Type extends FilterType {
        public Type() {
            super("field.convert", () -> SHAPE);
        }
    }

    @Override
    public void apply(Map<String, @Nullable Object> record, RecordContext context) {
        Object value = field.read(record);
        if (value == null) {
            return;
        }
        Object converted = value instanceof Map || value instanceof List ? null : convert(value);
        if (converted == null) {
            throw Conversions.cannotConvert(value, target.description);
        }
        field.write(record, converted);
    }

    /** A value is read from its text, so a number and the string that spells it convert alike. */
    private @Nullable Object convert(Object scalar) {
        String text = Values.text(scalar);
        String numeric = scalar instanceof Boolean flag ? (flag ? "1" : "0") : text;
        return switch (target) {
            case STRING -> text;
            case INT -> Conversions.parseInt(numeric);
            case FLOAT -> Conversions.parseFloat(numeric);
            case BOOL -> Conversions.parseBool(text);
            case TIME -> time(text);
        };
    }

    private static @Nullable String time(String text) {
        Long nanoseconds = Conversions.parseInt(text);
        if (nanoseconds != null) {
            return Times.text(Instant.EPOCH.plusNanos(nanoseconds).atZone(ZoneOffset.UTC));
        }
        Matcher parts = RFC_3339.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        // The offset stays text, since RFC 3339 allows more than the 18 hours of java.time.
        String offset = parts.group(8).endsWith("00:00") ? "Z" : parts.group(8);
        try {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(Times.local(parts)) + offset;
        } catch (DateTimeException noSuchTime) {
            return null;
        }
    }
}

package io.github.camelcannectors.filter.field;

import io.github.camelcannectors.config.Keys;
import io.github.camelcannectors.config.ObjectShape;
import io.github.camelcannectors.config.Option;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.filter.FilterType;
import io.github.camelcannectors.filter.RecordContext;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Removes a field with all that is under it: a Content Filter. */
record ExcludeField(Field field) implements FieldFilter.Edit {
    private static final Option<List<ExcludeField>> FIELDS = Option.required(
            "fields",
            FieldOptions.entries(ExcludeField::parse),
            "The references or paths to remove: a list, or one string with commas between them.");
    private static final ObjectShape<FieldFilter> SHAPE =
            Keys.of(FIELDS).to(options -> new FieldFilter(options.get(FIELDS)));

    /** Declares {@code type: field.exclude}. */
    public static final class Type extends FilterType {
        public Type() {
            super("field.exclude", () -> SHAPE);
        }
    }

    private static ExcludeField parse(String entry) {
        Field field = Field.parse(entry);
        if (field.part() == Field.Part.POSITION || field.part() == Field.Part.OPERATION) {
            throw new CannectorsException(field + " cannot be excluded");
        }
        return new ExcludeField(field);
    }

    @Override
    public void apply(Map<String, @Nullable Object> record, RecordContext context) {
        field.exclude(record);
    }
}

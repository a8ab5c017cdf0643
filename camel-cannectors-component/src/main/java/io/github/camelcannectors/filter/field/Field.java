package io.github.camelcannectors.filter.field;

import io.github.camelcannectors.filter.Filters;
import io.github.camelcannectors.value.FieldPath;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A field that a filter names: by a reference into an OpenCDC record, or by a plain path. */
sealed interface Field permits Reference, PlainField {
    /** Which part of a record it is. Each filter takes only some. */
    enum Part {
        POSITION,
        OPERATION,
        METADATA,
        METADATA_KEY,
        PAYLOAD,
        /** The key, or the payload before or after: an object, raw text or null. */
        SLOT,
        IN_SLOT,
        PLAIN
    }

    /** The first character decides the syntax. */
    static Field parse(String written) {
        String text = FieldOptions.trimmed(written);
        return text.startsWith(".") || text.startsWith("$")
                ? ReferenceParser.parse(text)
                : new PlainField(FieldPath.parse(text));
    }

    Part part();

    /** The key under its parent, or null when it is an element of an array. */
    @Nullable
    String key();

    /** What holds the field, or null when that is missing. A reference fails the record where it cannot descend. */
    @Nullable
    Object parent(Map<String, @Nullable Object> record);

    /** The value, or null when it is missing. */
    @Nullable
    Object read(Map<String, @Nullable Object> record);

    /** Creates the parents that are missing. */
    void write(Map<String, @Nullable Object> record, @Nullable Object value);

    /** Removes the field, or empties it if every OpenCDC record has it. */
    void exclude(Map<String, @Nullable Object> record);

    /** Refuses a field among the error markers. */
    default Field outsideErrors() {
        if (this instanceof PlainField plain) {
            Filters.outsideErrors(plain.path());
        }
        return this;
    }
}

package io.github.camelcannectors.filter.field;

import io.github.camelcannectors.value.FieldPath;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A path as {@code set} and {@code remove} take it. */
record PlainField(FieldPath path) implements Field {
    @Override
    public Part part() {
        return Part.PLAIN;
    }

    @Override
    public @Nullable String key() {
        List<Object> steps = path.steps();
        return !steps.isEmpty() && steps.get(steps.size() - 1) instanceof String key ? key : null;
    }

    @Override
    public @Nullable Object parent(Map<String, @Nullable Object> record) {
        return path.parent(record);
    }

    @Override
    public @Nullable Object read(Map<String, @Nullable Object> record) {
        return path.read(record);
    }

    @Override
    public void write(Map<String, @Nullable Object> record, @Nullable Object value) {
        path.write(record, value);
    }

    @Override
    public void exclude(Map<String, @Nullable Object> record) {
        path.delete(record);
    }

    @Override
    public String toString() {
        return path.toString();
    }
}

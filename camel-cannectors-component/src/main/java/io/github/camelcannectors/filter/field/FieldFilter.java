package io.github.camelcannectors.filter.field;

import io.github.camelcannectors.config.OnError;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.filter.RecordContext;
import io.github.camelcannectors.filter.RecordFilter;
import io.github.camelcannectors.value.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A filter that edits one field after another, and leaves the record as it was when one of them fails. */
record FieldFilter(List<? extends Edit> edits) implements RecordFilter {
    /** A change to the children of one field's parent. One that fails has changed nothing. */
    interface Edit {
        Field field();

        void apply(Map<String, @Nullable Object> record, RecordContext context);
    }

    static FieldFilter of(Edit edit) {
        return new FieldFilter(List.of(edit));
    }

    @Override
    public void apply(Map<String, @Nullable Object> record, RecordContext context) {
        // Under "fail" nobody sees the record again.
        Deque<Runnable> undo = edits.size() > 1 && context.step().onError() != OnError.FAIL ? new ArrayDeque<>() : null;
        for (Edit edit : edits) {
            try {
                if (undo != null) {
                    undo.push(restorer(edit.field().parent(record)));
                }
                edit.apply(record, context);
            } catch (CannectorsException failure) {
                if (undo != null) {
                    undo.forEach(Runnable::run);
                }
                throw failure.within("field " + edit.field());
            }
        }
    }

    private static Runnable restorer(@Nullable Object parent) {
        Map<String, @Nullable Object> object = Values.asObject(parent);
        if (object != null) {
            Map<String, @Nullable Object> before = new LinkedHashMap<>(object);
            return () -> {
                object.clear();
                object.putAll(before);
            };
        }
        List<@Nullable Object> list = Values.asList(parent);
        if (list != null) {
            List<@Nullable Object> before = new ArrayList<>(list);
            return () -> {
                list.clear();
                list.addAll(before);
            };
        }
        return () -> {};
    }
}

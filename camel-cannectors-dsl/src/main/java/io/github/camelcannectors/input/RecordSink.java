package io.github.camelcannectors.input;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes an input's records, which belong to the run from then on. The first has the index 0. */
public interface RecordSink {
    /** Takes a record that starts in a line of a file, which messages then name. */
    void accept(Map<String, @Nullable Object> record, @Nullable String file, int line);

    default void accept(Map<String, @Nullable Object> record) {
        accept(record, null, 0);
    }

    /** Says that the next record may be long in coming, so that those before it need not wait for it. */
    void flush();
}

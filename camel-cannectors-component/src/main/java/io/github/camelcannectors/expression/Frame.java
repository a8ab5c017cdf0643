package io.github.camelcannectors.expression;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.error.Limits;
import org.jspecify.annotations.Nullable;

/** The state of one evaluation: its bindings, and how many elements it has created. */
final class Frame {
    static final int MAX_ELEMENTS = 1_000_000;

    /** Serves all evaluations of expressions that bind nothing and create nothing. */
    static final Frame UNUSED = new Frame(0);

    final @Nullable Object[] slots;
    private long created;

    Frame(int slotCount) {
        slots = new Object[slotCount];
    }

    /** Accounts for elements that are about to be created. */
    void create(long count) {
        if (count >= MAX_ELEMENTS - created) {
            throw new CannectorsException("one evaluation must create fewer than " + MAX_ELEMENTS + " elements");
        }
        created += count;
    }

    /** Refuses a string that is about to grow past the size of a record. */
    static void checkLength(long length) {
        if (length > Limits.RECORD_BYTES) {
            throw new CannectorsException("the string would be longer than the limit of 256 MiB");
        }
    }

    /** One level further into a value. An expression can nest values more deeply than any record. */
    static int deeper(int depth) {
        if (depth > Limits.DATA_DEPTH) {
            throw Limits.nestedTooDeeply();
        }
        return depth + 1;
    }
}

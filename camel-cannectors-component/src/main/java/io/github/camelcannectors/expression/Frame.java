package io.github.camelcannectors.expression;

import io.github.camelcannectors.error.CannectorsException;
import org.jspecify.annotations.Nullable;

/** The state of one evaluation: its bindings, and how much it has created and done. */
final class Frame {
    static final int MAX_ELEMENTS = 1_000_000;
    private static final int MAX_STEPS = 100_000_000;

    /** Serves all evaluations of expressions that bind nothing and create nothing. */
    static final Frame UNUSED = new Frame(0);

    final @Nullable Object[] slots;
    private long created;
    private int steps;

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

    /** Accounts for one use of a predicate, so that nested ones end. */
    void step() {
        if (++steps > MAX_STEPS) {
            throw new CannectorsException("the predicates take more than the limit of " + MAX_STEPS + " steps");
        }
    }
}

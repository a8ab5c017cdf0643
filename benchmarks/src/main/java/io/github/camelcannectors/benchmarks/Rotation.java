package io.github.camelcannectors.benchmarks;

import java.util.List;

/** Gives a few inputs in turn, so that no branch is always taken. */
final class Rotation {
    private final Object[] inputs;
    private int position;

    Rotation(List<?> inputs) {
        this.inputs = inputs.toArray();
    }

    Object next() {
        Object input = inputs[position];
        position = position + 1 == inputs.length ? 0 : position + 1;
        return input;
    }
}

package io.github.camelcannectors.expression;

import org.jspecify.annotations.Nullable;

/**
 * A function or method that takes evaluated arguments. Each family is an enum with a switch, so that no class is made
 * at start-up for a function that goes unused.
 */
interface Builtin {
    Signature signature();

    /** The arguments have been checked against the signature. */
    @Nullable Object apply(Arguments arguments);

    /** The kind of each element of an array result, given the first argument. */
    default Kind element(Term first) {
        return Kind.UNKNOWN;
    }
}

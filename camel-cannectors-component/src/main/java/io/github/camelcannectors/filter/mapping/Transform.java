package io.github.camelcannectors.filter.mapping;

/** One step on the way from source to target. Null never reaches it, and it never gives null. */
@FunctionalInterface
interface Transform {
    Object apply(Object value);
}

package io.github.camelcannectors.config;

/** One {@code type} of filter, input or output. Types are found with {@code ServiceLoader}, so a jar can add one. */
public interface ModuleType<T> {
    /** What a file writes after {@code type:}. */
    String name();

    /** The module's own keys, and its factory. It is asked for only when a file uses the type. */
    ObjectShape<? extends T> shape();
}

package io.github.camelcannectors.builder;

import java.util.List;

/** A filter. */
public abstract class FilterSpec<S extends FilterSpec<S>> extends ModuleSpec<S> {
    FilterSpec(String type) {
        super(type);
    }

    public S enabled(boolean enabled) {
        return with("enabled", enabled);
    }

    /** A filter with no methods of its own. */
    public static final class Any extends FilterSpec<Any> {
        Any(String type) {
            super(type);
        }
    }

    /** {@code condition}. */
    public static final class Condition extends FilterSpec<Condition> {
        Condition() {
            super("condition");
        }

        public Condition then(FilterSpec<?>... filters) {
            return append("then", List.of(filters));
        }

        public Condition otherwise(FilterSpec<?>... filters) {
            return append("else", List.of(filters));
        }
    }
}

package io.github.camelcannectors.filter;

import io.github.camelcannectors.config.ModuleType;
import io.github.camelcannectors.config.ObjectShape;
import java.util.function.Supplier;

/** A type of filter. List the class in {@code META-INF/services} to make it known. */
public abstract class FilterType extends ModuleType<Filter> {
    protected FilterType(String name, Supplier<ObjectShape<? extends Filter>> shape) {
        super(name, shape);
    }
}

package io.github.camelcannectors.output;

import io.github.camelcannectors.config.ModuleType;
import io.github.camelcannectors.config.ObjectShape;
import java.util.function.Supplier;

/** A type of output. List the class in {@code META-INF/services} to make it known. */
public abstract class OutputType extends ModuleType<Output> {
    protected OutputType(String name, Supplier<ObjectShape<? extends Output>> shape) {
        super(name, shape);
    }
}

package io.github.camelcannectors.input;

import io.github.camelcannectors.config.ModuleType;
import io.github.camelcannectors.config.ObjectShape;
import java.util.function.Supplier;

/** A type of input. List the class in {@code META-INF/services} to make it known. */
public abstract class InputType extends ModuleType<Input> {
    protected InputType(String name, Supplier<ObjectShape<? extends Input>> shape) {
        super(name, shape);
    }
}

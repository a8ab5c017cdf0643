package io.github.camelcannectors.input;

import io.github.camelcannectors.config.ModuleType;
import io.github.camelcannectors.config.Node;
import io.github.camelcannectors.config.ObjectShape;
import java.util.function.Supplier;

/** A type of input. List the class in {@code META-INF/services} to make it known. */
public abstract class InputType extends ModuleType<Input> {
    protected InputType(String name, Supplier<ObjectShape<? extends Input>> shape) {
        super(name, shape);
    }

    /**
     * Whether each run reads all records again, so that its result may replace that of the last. Otherwise a file output
     * appends. This is asked of the keys as written, since an input that a replay stands in for is never built.
     */
    public boolean repeatsRecords(Node.Mapping keys) {
        return false;
    }
}

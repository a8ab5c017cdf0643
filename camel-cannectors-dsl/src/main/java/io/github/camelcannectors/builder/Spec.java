package io.github.camelcannectors.builder;

import io.github.camelcannectors.config.Node;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.value.JavaValues;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An object of a pipeline file, being written.
 *
 * @param <S> the subclass, which each method returns
 */
public abstract class Spec<S extends Spec<S>> {
    private final Map<String, @Nullable Object> keys = new LinkedHashMap<>();

    Spec() {}

    /** Sets any key, as a file would. The value is a scalar, a spec, or a list or map of them. */
    public S with(String key, @Nullable Object value) {
        keys.put(key, value);
        return self();
    }

    /** Sets one key of the object under {@code key}, and keeps its others. */
    public S with(String key, String innerKey, @Nullable Object value) {
        Map<Object, @Nullable Object> object = new LinkedHashMap<>();
        if (keys.get(key) instanceof Map<?, ?> before) {
            object.putAll(before);
        }
        object.put(innerKey, value);
        return with(key, object);
    }

    /** Adds to the list under {@code key}. */
    S append(String key, List<?> items) {
        List<@Nullable Object> list = new ArrayList<>();
        if (keys.get(key) instanceof List<?> before) {
            list.addAll(before);
        }
        list.addAll(items);
        return with(key, list);
    }

    /** What is written so far. Later calls do not change it. */
    Node toNode(String name) {
        return Node.of(name, JavaValues.adopt(keys, Spec::keysOf));
    }

    private static Object keysOf(Object value) {
        if (value instanceof Spec<?> spec) {
            return spec.keys;
        }
        throw new CannectorsException("a " + value.getClass().getName() + " is no JSON value");
    }

    @SuppressWarnings("unchecked") // Only this package has subclasses, and each names itself.
    private S self() {
        return (S) this;
    }
}

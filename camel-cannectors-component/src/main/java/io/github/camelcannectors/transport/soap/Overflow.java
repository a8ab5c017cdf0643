package io.github.camelcannectors.transport.soap;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a long list out of a document. Of the elements at the path, the first two stay, so that the document still
 * shows a list there. The later ones go to the sink as they are read, unless they are mere text.
 *
 * @param path the names of elements, from the root down
 */
public record Overflow(List<?> path, Consumer<Map<String, @Nullable Object>> sink) {
    /** Leaves the document whole. */
    public static final Overflow NONE = new Overflow(List.of(), element -> {});
}

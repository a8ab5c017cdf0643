package io.github.camelcannectors.template;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** A list that the template made, and may therefore change. The caller's lists are never changed. */
class MadeList extends ArrayList<@Nullable Object> {
    private static final long serialVersionUID = 1L;

    MadeList() {}

    MadeList(Collection<?> elements) {
        super(elements);
    }

    static MadeList pair(@Nullable Object first, @Nullable Object second) {
        return new MadeList(Arrays.asList(first, second));
    }

    @Override
    public boolean add(@Nullable Object element) {
        Bounds.checkElements(size() + 1L);
        return super.add(element);
    }
}

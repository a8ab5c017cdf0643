package io.github.camelcannectors.template;

import org.jspecify.annotations.Nullable;

/** A compiled expression. */
interface Evaluator {
    @Nullable
    Object evaluate(Rendering rendering);
}

/** Whole pipelines: a file becomes routes, and a run goes from the input to the saved state. */
@NullMarked
package io.github.camelcannectors.pipeline;

import org.jspecify.annotations.NullMarked;

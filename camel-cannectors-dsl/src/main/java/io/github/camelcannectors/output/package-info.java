/** The outputs: where a pipeline's records go. */
@NullMarked
package io.github.camelcannectors.output;

import org.jspecify.annotations.NullMarked;

/** What an input is: where a pipeline's records come from, and what starts a run. */
@NullMarked
package io.github.camelcannectors.input;

import org.jspecify.annotations.NullMarked;

/** The input that starts a run for each HTTP request. */
@NullMarked
package io.github.camelcannectors.input.webhook;

import org.jspecify.annotations.NullMarked;

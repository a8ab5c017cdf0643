/** The input that consumes from any Camel endpoint. */
@NullMarked
package io.github.camelcannectors.input.camel;

import org.jspecify.annotations.NullMarked;

/** Finds the places where two values differ. */
@NullMarked
package io.github.camelcannectors.cli.diff;

import org.jspecify.annotations.NullMarked;

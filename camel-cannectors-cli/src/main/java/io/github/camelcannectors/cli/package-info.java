/** The {@code cannectors} command. */
@NullMarked
package io.github.camelcannectors.cli;

import org.jspecify.annotations.NullMarked;

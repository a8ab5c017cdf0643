/** The streams that the command prints to. */
@NullMarked
package io.github.camelcannectors.cli.terminal;

import org.jspecify.annotations.NullMarked;

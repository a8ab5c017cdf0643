/** The command's SLF4J provider: JSON events for programs, text for people. */
@NullMarked
package io.github.camelcannectors.cli.logging;

import org.jspecify.annotations.NullMarked;

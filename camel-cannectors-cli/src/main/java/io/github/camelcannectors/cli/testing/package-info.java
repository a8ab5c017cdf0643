/** Test files: reading them, running their cases and showing what differs. */
@NullMarked
package io.github.camelcannectors.cli.testing;

import org.jspecify.annotations.NullMarked;

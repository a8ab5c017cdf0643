/** The Camel context in which the command runs pipelines and tests. */
@NullMarked
package io.github.camelcannectors.cli.host;

import org.jspecify.annotations.NullMarked;

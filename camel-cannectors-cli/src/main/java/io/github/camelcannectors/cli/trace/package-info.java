/** Watches the routes of a pipeline, and tells what they did to each record. */
@NullMarked
package io.github.camelcannectors.cli.trace;

import org.jspecify.annotations.NullMarked;

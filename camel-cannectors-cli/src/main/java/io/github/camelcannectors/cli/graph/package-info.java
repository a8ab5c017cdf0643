/** Draws the routes of a pipeline. */
@NullMarked
package io.github.camelcannectors.cli.graph;

import org.jspecify.annotations.NullMarked;

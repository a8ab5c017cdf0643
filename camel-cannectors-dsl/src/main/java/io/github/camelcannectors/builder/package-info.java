/** Pipelines and chains written in Java. They become the tree that a file would, and the same reader checks it. */
@NullMarked
package io.github.camelcannectors.builder;

import org.jspecify.annotations.NullMarked;

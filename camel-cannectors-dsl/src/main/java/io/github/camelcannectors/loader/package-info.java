/** Lets any Camel host load a pipeline file as routes. */
@NullMarked
package io.github.camelcannectors.loader;

import org.jspecify.annotations.NullMarked;

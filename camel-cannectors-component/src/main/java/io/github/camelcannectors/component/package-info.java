/** The {@code cannectors:} component, which runs the filters of a file on a message. */
@NullMarked
package io.github.camelcannectors.component;

import org.jspecify.annotations.NullMarked;

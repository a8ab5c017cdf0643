/** The {@code mapping} filter and its transforms. */
@NullMarked
package io.github.camelcannectors.filter.mapping;

import org.jspecify.annotations.NullMarked;

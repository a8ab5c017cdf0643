/** The filters that change how many records there are: {@code split}, {@code aggregate} and {@code dedupe}. */
@NullMarked
package io.github.camelcannectors.filter.reshape;

import org.jspecify.annotations.NullMarked;

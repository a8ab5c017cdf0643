/** JSON Logic as a Camel language. */
@NullMarked
package io.github.camelcannectors.language;

import org.jspecify.annotations.NullMarked;

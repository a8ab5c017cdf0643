/** What an input remembers between runs. */
@NullMarked
package io.github.camelcannectors.state;

import org.jspecify.annotations.NullMarked;

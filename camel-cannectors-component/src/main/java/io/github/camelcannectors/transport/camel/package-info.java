/** Messages to and from any Camel endpoint. */
@NullMarked
package io.github.camelcannectors.transport.camel;

import org.jspecify.annotations.NullMarked;

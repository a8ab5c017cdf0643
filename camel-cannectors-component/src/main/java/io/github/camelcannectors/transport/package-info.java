/** What the HTTP, SOAP and SQL clients share: how many calls run at once, and how fast they start. */
@NullMarked
package io.github.camelcannectors.transport;

import org.jspecify.annotations.NullMarked;

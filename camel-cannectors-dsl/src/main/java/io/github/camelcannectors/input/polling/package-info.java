/** The inputs that poll a service or a database, with their paging and what they remember between runs. */
@NullMarked
package io.github.camelcannectors.input.polling;

import org.jspecify.annotations.NullMarked;

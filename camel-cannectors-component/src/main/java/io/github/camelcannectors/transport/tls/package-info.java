/** Certificates and private keys, as the HTTP client and the database drivers both need them. */
@NullMarked
package io.github.camelcannectors.transport.tls;

import org.jspecify.annotations.NullMarked;

/** The outputs that send their records in requests, singly or in batches: HTTP and SOAP. */
@NullMarked
package io.github.camelcannectors.output.request;

import org.jspecify.annotations.NullMarked;

/** The SOAP client of inputs, calls and outputs. CXF frames each message, and the HTTP transport carries it. */
@NullMarked
package io.github.camelcannectors.transport.soap;

import org.jspecify.annotations.NullMarked;

/** The filters. Each file has one filter's options, its logic, and the EIP that it adds to a route. */
@NullMarked
package io.github.camelcannectors.filter;

import org.jspecify.annotations.NullMarked;

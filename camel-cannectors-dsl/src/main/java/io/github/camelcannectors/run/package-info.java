/** What inputs and outputs know of the run that they serve. */
@NullMarked
package io.github.camelcannectors.run;

import org.jspecify.annotations.NullMarked;

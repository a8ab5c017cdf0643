/** Filters that edit single fields, of change records in the OpenCDC form and of plain records. */
@NullMarked
package io.github.camelcannectors.filter.field;

import org.jspecify.annotations.NullMarked;

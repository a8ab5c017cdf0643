/** The input that reads files. */
@NullMarked
package io.github.camelcannectors.input.file;

import org.jspecify.annotations.NullMarked;

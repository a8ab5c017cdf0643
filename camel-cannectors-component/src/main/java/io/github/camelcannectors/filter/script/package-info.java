/** The {@code script} filter: JavaScript on GraalJS, through its public polyglot API only. */
@NullMarked
package io.github.camelcannectors.filter.script;

import org.jspecify.annotations.NullMarked;

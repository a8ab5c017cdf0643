package io.github.camelcannectors.output;

import io.github.camelcannectors.config.ModuleType;

/** A type of output. List the class in {@code META-INF/services} to make it known. */
public interface OutputType extends ModuleType<Output> {}

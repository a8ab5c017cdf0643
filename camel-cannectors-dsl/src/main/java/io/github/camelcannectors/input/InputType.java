package io.github.camelcannectors.input;

import io.github.camelcannectors.config.ModuleType;

/** A type of input. List the class in {@code META-INF/services} to make it known. */
public interface InputType extends ModuleType<Input> {}

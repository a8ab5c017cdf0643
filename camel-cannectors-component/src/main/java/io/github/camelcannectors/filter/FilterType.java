package io.github.camelcannectors.filter;

import io.github.camelcannectors.config.ModuleType;

/** A type of filter. List the class in {@code META-INF/services} to make it known. */
public interface FilterType extends ModuleType<Filter> {}

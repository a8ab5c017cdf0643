/** The filters that make one call for each record: a Content Enricher, with its merge contract, cache and mocks. */
@NullMarked
package io.github.camelcannectors.filter.call;

import org.jspecify.annotations.NullMarked;

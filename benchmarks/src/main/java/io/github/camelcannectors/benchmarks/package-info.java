/** JMH comparisons with other libraries. Each checks that all contestants give the same results before it times them. */
package io.github.camelcannectors.benchmarks;

/** When a polled input runs: cron expressions and intervals. */
@NullMarked
package io.github.camelcannectors.input.schedule;

import org.jspecify.annotations.NullMarked;

/** Reference layouts, zones and durations, shared by the {@code dateFormat} transform and by expressions. */
@NullMarked
package io.github.camelcannectors.time;

import org.jspecify.annotations.NullMarked;

package io.github.camelcannectors.input;

import io.github.camelcannectors.config.ModuleShape;
import org.apache.camel.CamelContext;

/** A built input. It is either asked for records, or listens for them. */
public sealed interface Input permits PolledInput, ListeningInput {
    ModuleShape<Input> SHAPE = new ModuleShape<>("input", InputType.class);

    /** Takes what needs the host or the network, such as a pool. It is called again after {@link #close}. */
    default void open(CamelContext camel) {}

    /** Gives up what {@link #open} took, also where that failed halfway. */
    default void close() {}
}

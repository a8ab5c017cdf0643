package io.github.camelcannectors.component;

import org.apache.camel.spi.Metadata;

/** The headers of the {@code cannectors:} component. */
public final class CannectorsConstants {
    @Metadata(
            description = "Set to true when the body was one record and the filters dropped it.",
            javaType = "Boolean")
    public static final String DROPPED = "CamelCannectorsDropped";

    private CannectorsConstants() {}
}

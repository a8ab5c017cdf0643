package io.github.camelcannectors.filter;

import io.github.camelcannectors.error.FatalException;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * A record's way through one route of the chain. It travels as an exchange property.
 *
 * @param index the record's position among those that enter the route
 */
public record Passage(Batch batch, Origin origin, long index) {
    private static final String PROPERTY = "CamelCannectorsPassage";

    public static Passage of(Exchange exchange) {
        Passage passage = find(exchange);
        if (passage != null) {
            return passage;
        }
        throw new FatalException("this route takes records from its pipeline only; send them to cannectors:FILE");
    }

    public static @Nullable Passage find(Exchange exchange) {
        return exchange.getProperty(PROPERTY) instanceof Passage passage ? passage : null;
    }

    public void attachTo(Exchange exchange) {
        exchange.setProperty(PROPERTY, this);
    }
}

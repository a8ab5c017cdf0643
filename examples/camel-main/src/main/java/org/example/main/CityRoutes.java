package org.example.main;

import static io.github.camelcannectors.builder.Cannectors.condition;
import static io.github.camelcannectors.builder.Cannectors.drop;
import static io.github.camelcannectors.builder.Cannectors.fromFile;
import static io.github.camelcannectors.builder.Cannectors.map;
import static io.github.camelcannectors.builder.Cannectors.mapping;
import static io.github.camelcannectors.builder.Cannectors.pipeline;
import static io.github.camelcannectors.builder.Cannectors.remove;
import static io.github.camelcannectors.builder.Cannectors.toFile;

import org.apache.camel.builder.RouteBuilder;

/** A whole pipeline in Java. */
public class CityRoutes extends RouteBuilder {
    @Override
    public void configure() throws Exception {
        pipeline("cities")
                .input(fromFile("orders.json"))
                .filters(
                        condition("total == 0").then(drop()),
                        mapping(map("city", "city").transform("uppercase")),
                        remove("id", "total"))
                .output(toFile("-"))
                .addTo(getContext());
    }
}

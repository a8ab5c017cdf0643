package io.github.camelcannectors.benchmarks;

import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Producer;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.DefaultExchange;

/** One route, in a context with Camel's default settings. */
final class Route {
    private final CamelContext context = new DefaultCamelContext();
    private final Producer producer;

    Route(Consumer<RouteDefinition> steps) throws Exception {
        RouteBuilder.addRoutes(context, builder -> steps.accept(builder.from("direct:in")));
        context.start();
        producer = context.getEndpoint("direct:in").createProducer();
        producer.start();
    }

    Exchange send(Object body) throws Exception {
        Exchange exchange = new DefaultExchange(context);
        exchange.getIn().setBody(body);
        producer.process(exchange);
        if (exchange.getException() != null) {
            throw exchange.getException();
        }
        return exchange;
    }

    void stop() {
        context.stop();
    }
}

package org.example.embedded;

import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;

/** Runs two records through a file of filters, by default {@code clean.yaml}, and then through a rule. */
public final class Application {
    private Application() {}

    public static void main(String[] arguments) throws Exception {
        String filters = arguments.length == 0 ? "clean.yaml" : arguments[0];
        try (CamelContext camel = new DefaultCamelContext();
                ProducerTemplate producer = camel.createProducerTemplate()) {
            RouteBuilder.addRoutes(
                    camel,
                    routes -> routes.from("direct:stock")
                            .to("cannectors:" + filters)
                            .split(routes.body())
                            .filter()
                            .language("jsonlogic", "{\"<\": [{\"var\": \"stock\"}, 10]}")
                            .transform()
                            .language("jsonlogic", "{\"cat\": [{\"var\": \"sku\"}, \" has \", {\"var\": \"stock\"}]}")
                            .log("Low stock: ${body}"));
            camel.start();
            producer.sendBody(
                    "direct:stock", List.of(Map.of("sku", "bolt", "stock", "3"), Map.of("sku", "nut", "stock", "80")));
        }
    }
}

package io.github.camelcannectors.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.camelcannectors.value.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.camel.Message;
import org.apache.camel.model.RouteDefinition;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One order, from JSON text to JSON text, through a route. The job in each language is under {@code reshape/}. */
@State(Scope.Thread)
public class ReshapeBenchmark {
    @Param({"cannectors", "jslt", "jq", "jsonata", "jackson"})
    public String contestant;

    private Route route;
    private Rotation orders;

    @Setup
    public void start() throws Exception {
        route = new Route(this::addSteps);
        List<String> texts = new ArrayList<>();
        for (Object order : Samples.orders()) {
            String text = Samples.MAPPER.writeValueAsString(order);
            Samples.requireEqual(contestant, Json.parse(send(text)), Json.parse(byHand(text)));
            texts.add(text);
        }
        orders = new Rotation(texts);
    }

    private void addSteps(RouteDefinition from) {
        switch (contestant) {
            case "cannectors" -> from.to("cannectors:reshape/job.yaml");
            case "jslt" -> from.to("jslt:reshape/job.jslt");
            case "jq" -> from.transform().jq("resource:classpath:reshape/job.jq", String.class);
            case "jsonata" -> from.to("jsonata:reshape/job.jsonata?inputType=JsonString&outputType=JsonString");
            default ->
                from.process(exchange -> {
                    Message message = exchange.getMessage();
                    message.setBody(byHand(message.getBody(String.class)));
                });
        }
    }

    private static String byHand(String text) throws IOException {
        JsonNode order = Samples.MAPPER.readTree(text);
        JsonNode customer = order.get("customer");
        ObjectNode result = Samples.MAPPER.createObjectNode();
        result.set("orderId", order.get("id"));
        result.put("buyer", customer.get("name").asText().toUpperCase(Locale.ROOT));
        result.put(
                "contact",
                customer.get("email").asText() + " (" + customer.get("country").asText() + ")");
        result.put("size", order.get("total").asDouble() > 500 ? "large" : "small");
        ArrayNode lines = result.putArray("lines");
        for (JsonNode item : order.get("items")) {
            lines.addObject()
                    .put("sku", item.get("sku").asText())
                    .put(
                            "amount",
                            item.get("price").asDouble() * item.get("quantity").asDouble());
        }
        return Samples.MAPPER.writeValueAsString(result);
    }

    private String send(Object text) throws Exception {
        return route.send(text).getMessage().getBody(String.class);
    }

    @Benchmark
    public String exchange() throws Exception {
        return send(orders.next());
    }

    @TearDown
    public void stop() {
        route.stop();
    }
}
